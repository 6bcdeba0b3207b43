import { z } from "zod";
import { BACKGROUND_MS, Text, type Database } from "./database.ts";

const Id = z.object({ id: z.string() });

/** A delivery as Redis held it: the token of its last commit, and its JSON. */
const Version = Id.extend({ token: z.string(), json: Text });
export type DeliveryVersion = z.infer<typeof Version>;

interface DeliveryCopy extends DeliveryVersion {
  tenant: string;
  expiresAt: Date;
}

/** The log of the webhooks and mails that are no longer owed. */
export class DeliveryTable {
  readonly #database: Database;
  readonly #table: string;

  constructor(database: Database) {
    this.#database = database;
    this.#table = `${database.schema}.deliveries`;
  }

  /** Those of the ids that it holds, in any order. */
  async read(ids: string[]): Promise<DeliveryVersion[]> {
    if (ids.length === 0) return [];
    const text = `SELECT id, token, value AS json FROM ${this.#table}
      WHERE id = ANY ($1) AND expires_at > $2`;
    return this.#database.query({ text, values: [ids, new Date()] }, Version);
  }

  /** A tenant's last ids that come before `cursor`, last first. */
  async readIds(tenant: string, cursor: string | null, count: number): Promise<string[]> {
    const text = `SELECT id FROM ${this.#table}
      WHERE tenant = $1 AND ($2::text IS NULL OR id < $2) ORDER BY id DESC LIMIT $3`;
    const rows = await this.#database.query({ text, values: [tenant, cursor, count] }, Id);
    return rows.map(({ id }) => id);
  }

  /** False, with nothing written, if the table holds a copy whose token is not `expected`. */
  async put(copy: DeliveryCopy, expected: string | null): Promise<boolean> {
    const text = `INSERT INTO ${this.#table} AS held (id, token, tenant, expires_at, value)
      VALUES ($1, $2, $3, $4, $5)
      ON CONFLICT (id) DO UPDATE SET (token, expires_at, value) = ($2, $4, $5) WHERE held.token = $6
      RETURNING id`;
    const { id, token, tenant, expiresAt, json } = copy;
    const values = [id, token, tenant, expiresAt, Buffer.from(json), expected];
    return (await this.#database.query({ text, values, timeoutMs: BACKGROUND_MS }, Id)).length > 0;
  }
}
