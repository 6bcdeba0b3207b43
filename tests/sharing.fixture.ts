import { crc32, deflateSync } from "node:zlib";
import type { TripMateClient } from "@tripmate/client";
import type { Run, RunRequest } from "@tripmate/contracts";
import { park } from "./approvals.fixture.ts";

/** Submits a trip, approves it and gives the completed run. */
export async function complete(client: TripMateClient, request: RunRequest = {}): Promise<Run> {
  const { id, approval } = await park(client, request);
  const decision = {
    action: "approve",
    actor: "Ana Approver",
    feedback: "Just this once",
  } as const;
  await client.decide(approval?.id ?? "", decision);
  return client.wait(id);
}

function numbers(...values: number[]): Buffer {
  const bytes = Buffer.alloc(4 * values.length);
  for (const [at, value] of values.entries()) bytes.writeUInt32BE(value, 4 * at);
  return bytes;
}

function chunk(type: string, data: Buffer): Buffer {
  const typed = Buffer.concat([Buffer.from(type), data]);
  return Buffer.concat([numbers(data.length), typed, numbers(crc32(typed))]);
}

/** A grey PNG of diagonal stripes. */
export function pngOf(width: number, height: number): Buffer {
  const rows = Array.from({ length: height }, (_, y) =>
    Buffer.from([
      0,
      ...Array.from({ length: width }, (_pixel, x) => ((x + y) % 40 < 20 ? 40 : 230)),
    ]),
  );
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", Buffer.concat([numbers(width, height), Buffer.from([8, 0, 0, 0, 0])])),
    chunk("IDAT", deflateSync(Buffer.concat(rows))),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}
