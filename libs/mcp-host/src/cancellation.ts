import { randomUUID } from "node:crypto";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import { CancelledNotificationSchema, isJSONRPCRequest } from "@modelcontextprotocol/sdk/types.js";
import type { Request, Response } from "express";

const CALLER = "mcp-session-id";

/**
 * Clients cancel with a request of its own and leave the first one open. Their ids collide, so
 * each is given a session id to echo. It is only a label: no state is kept under it.
 */
export class Cancellations {
  readonly #open = new Map<string, Response>();

  /** Call it after the transport is connected, and before it handles the request. */
  watch(transport: Transport, request: Request, response: Response): void {
    const caller = request.get(CALLER);
    if (caller === undefined) {
      response.set(CALLER, randomUUID());
      return;
    }
    const keyOf = (id: unknown): string => JSON.stringify([caller, id]);
    const deliver = transport.onmessage;

    transport.onmessage = (message, extra) => {
      const cancelled = CancelledNotificationSchema.safeParse(message);
      if (cancelled.success) {
        const open = this.#open.get(keyOf(cancelled.data.params.requestId));
        if (open?.headersSent === false) open.status(202).end();
      } else if (isJSONRPCRequest(message)) {
        this.#open.set(keyOf(message.id), response);
        response.once("close", () => this.#open.delete(keyOf(message.id)));
      }
      deliver?.(message, extra);
    };
  }
}
