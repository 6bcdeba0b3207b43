import { z } from "zod";
import { BACKGROUND_MS, Text, type Database } from "./database.ts";
import { summaryValues, type Summary } from "./summaries.ts";

const EXPIRED_AT_ONCE = 500;

const Id = z.object({ id: z.string() });

/** The fields of a run's hash in Redis, which the archive keeps as they are. */
const RunFields = z.object({
  token: z.string(),
  tenant: z.string(),
  format: z.coerce.string(),
  run: Text,
  state: Text,
  checkpoint: Text,
});
export type RunFields = z.infer<typeof RunFields>;

/** Something small that outlives its run. */
interface KeptRecord {
  id: string;
  value: string;
  expiresAt: number;
}

export interface RunCopy {
  id: string;
  createdAt: number;
  expiresAt: number;
  lists: string[];
  fields: RunFields;
  /** Each is one line of JSON. */
  events: string[];
  summary: Summary;
}

/** The token of the copy that the archive holds. It is null if the run was deleted. */
const Holding = z.object({ token: z.string().nullable() });
type Holding = z.infer<typeof Holding>;

/** The statements that store and read runs. Each is atomic by itself, so no lock is held between two. */
export class Tables {
  readonly #database: Database;
  readonly #schema: string;

  constructor(database: Database) {
    this.#database = database;
    this.#schema = database.schema;
  }

  async ping(): Promise<void> {
    await this.#database.query({ text: "SELECT 1" }, z.unknown());
  }

  close(): void {
    this.#database.close();
  }

  async readFields(id: string): Promise<RunFields | null> {
    const text = `SELECT token, tenant, format, record AS run, state, checkpoint
      FROM ${this.#schema}.runs WHERE id = $1 AND token IS NOT NULL AND expires_at > $2`;
    const [fields] = await this.#database.query({ text, values: [id, new Date()] }, RunFields);
    return fields ?? null;
  }

  async readEvents(id: string): Promise<string[]> {
    const text = `SELECT events FROM ${this.#schema}.runs
      WHERE id = $1 AND token IS NOT NULL AND expires_at > $2`;
    const Row = z.object({ events: Text });
    const [row] = await this.#database.query({ text, values: [id, new Date()] }, Row);
    return row?.events ? row.events.split("\n") : [];
  }

  async readRecord(id: string): Promise<string | null> {
    const text = `SELECT value FROM ${this.#schema}.records WHERE id = $1 AND expires_at > $2`;
    const Row = z.object({ value: Text });
    const [row] = await this.#database.query({ text, values: [id, new Date()] }, Row);
    return row?.value ?? null;
  }

  /** The last ids in a list that come before `cursor`, last first. */
  async readIds(list: string, cursor: string | null, count: number): Promise<string[]> {
    const text = `SELECT run_id AS id FROM ${this.#schema}.listings
      WHERE list = $1 AND ($2::text IS NULL OR run_id < $2) ORDER BY run_id DESC LIMIT $3`;
    const rows = await this.#database.query({ text, values: [list, cursor, count] }, Id);
    return rows.map(({ id }) => id);
  }

  async count(list: string): Promise<number> {
    const text = `SELECT count(*) FROM ${this.#schema}.listings WHERE list = $1`;
    const Row = z.object({ count: z.coerce.number() });
    const [row] = await this.#database.query({ text, values: [list] }, Row);
    return row?.count ?? 0;
  }

  async readHolding(id: string): Promise<Holding | null> {
    const text = `SELECT token FROM ${this.#schema}.runs WHERE id = $1`;
    const [holding] = await this.#database.query({ text, values: [id] }, Holding);
    return holding ?? null;
  }

  /** False, with nothing written, if the archive holds something other than `expected` by now. */
  async put(copy: RunCopy, expected: Holding | null): Promise<boolean> {
    const putRun = `INSERT INTO ${this.#schema}.runs AS held
        (id, token, tenant, created_at, expires_at, lists, format, record, state, checkpoint, events)
      VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)
      ON CONFLICT (id) DO UPDATE
        SET (token, expires_at, lists, format, record, state, checkpoint, events)
          = ($2, $5, $6, $7, $8, $9, $10, $11)
        WHERE held.token = $12
      RETURNING id`;
    const summary = "$13, $14, $15, $16, $17, $18, $19, $20, $21";
    const text = `WITH put AS (${putRun})
      INSERT INTO ${this.#schema}.summaries SELECT id, $3, $4, ${summary} FROM put
      ON CONFLICT (id) DO UPDATE SET (terms, is_counted, requester, requester_name, currency,
        total, co2e_kg, decision_ms, is_within_policy) = (${summary})
      RETURNING id`;
    const { fields } = copy;
    const texts = [fields.run, fields.state, fields.checkpoint, copy.events.join("\n")];
    const values = [
      copy.id,
      fields.token,
      fields.tenant,
      new Date(copy.createdAt),
      new Date(copy.expiresAt),
      copy.lists,
      fields.format,
      ...texts.map((each) => Buffer.from(each)),
      expected?.token ?? null,
      ...summaryValues(fields.tenant, copy.summary),
    ];
    return (await this.#database.query({ text, values, timeoutMs: BACKGROUND_MS }, Id)).length > 0;
  }

  async putRecord({ id, value, expiresAt }: KeptRecord): Promise<void> {
    const text = `INSERT INTO ${this.#schema}.records (id, expires_at, value) VALUES ($1, $2, $3)
      ON CONFLICT (id) DO UPDATE SET (expires_at, value) = ($2, $3)`;
    await this.#database.query({ text, values: [id, new Date(expiresAt), Buffer.from(value)] }, Id);
  }

  /** Takes one copy of a run out of every list but those given. A later copy is left alone. */
  async keepOnlyIn(lists: string[], id: string, token: string): Promise<void> {
    const text = `UPDATE ${this.#schema}.runs
      SET lists = ARRAY(SELECT unnest(lists) INTERSECT SELECT unnest($3::text[]))
      WHERE id = $1 AND token = $2`;
    await this.#database.query({ text, values: [id, token, lists] }, Id);
  }

  /** Leaves only the run's id, which refuses any copy that is still on its way, until `until`. */
  async erase(id: string, until: number): Promise<void> {
    const text = `INSERT INTO ${this.#schema}.runs AS held (id, expires_at) VALUES ($1, $2)
      ON CONFLICT (id) DO UPDATE SET expires_at = greatest(held.expires_at, $2), lists = '{}',
        (token, tenant, created_at, format, record, state, checkpoint, events)
          = (NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL)`;
    await this.#database.query({ text, values: [id, new Date(until)] }, Id);
  }

  /** Deletes a batch of what has expired. True if there may be more. */
  async deleteExpired(): Promise<boolean> {
    let isFull = false;
    for (const name of ["runs", "records", "deliveries"]) {
      const table = `${this.#schema}.${name}`;
      const text = `DELETE FROM ${table} WHERE id = ANY (ARRAY(
        SELECT id FROM ${table} WHERE expires_at <= $1
        ORDER BY expires_at LIMIT ${EXPIRED_AT_ONCE} FOR UPDATE SKIP LOCKED
      )) RETURNING id`;
      const statement = { text, values: [new Date()], timeoutMs: BACKGROUND_MS };
      if ((await this.#database.query(statement, Id)).length === EXPIRED_AT_ONCE) isFull = true;
    }
    return isFull;
  }
}
