apiVersion: v2
name: tripmate
description: A fleet of travel-planning agents on BullMQ, each scaled by its own backlog
type: application
version: 0.1.0
appVersion: 0.1.0
# For the sleep hook and appArmorProfile.
kubeVersion: ">=1.30.0-0"
