import {
  BedDouble,
  CalendarDays,
  CloudSun,
  FileCheck,
  MessageCircleQuestion,
  Plane,
  Puzzle,
  ShieldCheck,
  UserCheck,
  Wallet,
  type LucideIcon,
} from "lucide-react";

const ICONS = new Map([
  ["supervisor_agent", ShieldCheck],
  ["human_input", MessageCircleQuestion],
  ["flight_agent", Plane],
  ["hotel_agent", BedDouble],
  ["weather_agent", CloudSun],
  ["budget_agent", Wallet],
  ["itinerary_agent", CalendarDays],
  ["human_approval", UserCheck],
  ["final_agent", FileCheck],
]);

/** An agent needs no icon of its own. */
export const iconOf = (node: string): LucideIcon => ICONS.get(node) ?? Puzzle;
