// A reply stays in this process's memory until its caller reads it, so each tenant has a share.
import type { Response } from "express";
import { tryLater } from "./problem.ts";

const MOST_MEGABYTES = 64;
const RETRY_SECONDS = 5;

export class UnreadReplies {
  readonly #bytesByTenant = new Map<string, number>();

  /** Refuses if the tenant's share is taken. Ask with no `await` between this and the reply. */
  checkRoom(tenant: string): void {
    if ((this.#bytesByTenant.get(tenant) ?? 0) < MOST_MEGABYTES * 2 ** 20) return;
    const detail = `${MOST_MEGABYTES} MB of replies wait for the tenant's callers to read them.`;
    throw tryLater(429, "too_many_unread_replies", detail, RETRY_SECONDS);
  }

  /** Counts what the network has not yet taken of a reply, until it does or the caller leaves. */
  count(tenant: string, response: Response): void {
    const bytes = response.writableLength;
    if (bytes === 0 || response.closed || !response.socket) return;
    this.#add(tenant, bytes);
    response.once("close", () => this.#add(tenant, -bytes));
  }

  #add(tenant: string, bytes: number): void {
    const total = (this.#bytesByTenant.get(tenant) ?? 0) + bytes;
    if (total === 0) this.#bytesByTenant.delete(tenant);
    else this.#bytesByTenant.set(tenant, total);
  }
}
