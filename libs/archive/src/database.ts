import { ArchiveUnavailableError, messageOf, type Logger } from "@tripmate/platform";
import type { Pool } from "pg";
import { z } from "zod";
import { archiveErrors } from "./metrics.ts";
import { migrationOf } from "./migrations.ts";

/** For a connection, and for a statement that a caller waits for. */
const TIMEOUT_MS = 2000;
/** Work in the background may take longer than a caller would wait, but not a whole lease. */
export const BACKGROUND_MS = 8000;
const MOST_CONNECTIONS = 10;

/** A `bytea` that holds text. */
export const Text = z.instanceof(Buffer).transform((bytes) => bytes.toString());

/** The classes of SQLSTATE that blame one statement's data. Any other error is the server's. */
const BadData = z.object({ code: z.string().regex(/^(22|23|54)\w{3}$/) });

/** A failure to connect to each of a host's addresses has a code, but no message. */
const Coded = z.object({ code: z.string() });

export interface Statement {
  text: string;
  values?: unknown[];
  timeoutMs?: number;
}

/** The archive's PostgreSQL. It loads the driver, connects and migrates at its first use. */
export class Database {
  /** Named after the fleet's prefix, and quoted. A prefix has no character that needs escaping. */
  readonly schema: string;
  readonly #url: string;
  readonly #prefix: string;
  readonly #log: Logger;
  #pool: Promise<Pool> | undefined;
  #migrated: Promise<unknown> | undefined;
  #isDown = false;

  constructor(url: string, prefix: string, log: Logger) {
    this.schema = `"${prefix}"`;
    this.#url = url;
    this.#prefix = prefix;
    this.#log = log;
  }

  async query<Row>(statement: Statement, row: z.ZodType<Row>): Promise<Row[]> {
    await (this.#migrated ??= this.#send({ text: migrationOf(this.#prefix) }));
    const rows = await this.#send(statement);
    if (this.#isDown) this.#log.info("the archive is back");
    this.#isDown = false;
    return rows.map((each) => row.parse(each));
  }

  /** Asks about the server, without creating anything in it. */
  async inspect<Row>(statement: Statement, row: z.ZodType<Row>): Promise<Row> {
    return row.parse((await this.#send(statement))[0]);
  }

  /** Does not wait, since a server that hangs would never say goodbye. */
  close(): void {
    this.#pool?.then((pool) => pool.end()).catch(() => undefined);
  }

  async #send({ text, values = [], timeoutMs = TIMEOUT_MS }: Statement): Promise<unknown[]> {
    const pool = await (this.#pool ??= this.#openPool());
    try {
      const query = { text, values, query_timeout: timeoutMs };
      return (await pool.query<object>(query)).rows;
    } catch (error) {
      archiveErrors.inc();
      // What answers next may be a new, empty database.
      this.#migrated = undefined;
      throw BadData.safeParse(error).success ? error : this.#outage(error);
    }
  }

  #outage(cause: unknown): Error {
    const reason = messageOf(cause) || Coded.safeParse(cause).data?.code;
    if (!this.#isDown) this.#log.warn({ reason }, "cannot use the archive");
    this.#isDown = true;
    return new ArchiveUnavailableError(`cannot use the archive: ${reason ?? "no reason given"}`);
  }

  async #openPool(): Promise<Pool> {
    const { Pool } = await import("pg");
    const pool = new Pool({
      connectionString: this.#url,
      fallback_application_name: "tripmate",
      max: MOST_CONNECTIONS,
      connectionTimeoutMillis: TIMEOUT_MS,
      idleTimeoutMillis: 60_000,
      allowExitOnIdle: true,
    });
    // The pool drops an idle connection that breaks, and the next statement reports the outage.
    return pool.on("error", () => undefined);
  }
}
