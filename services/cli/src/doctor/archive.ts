import { ArchiveSettings, Database } from "@tripmate/archive";
import { readSettings, StoreSettings, type Env, type Logger } from "@tripmate/platform";
import { z } from "zod";
import { failure, type Finding } from "./finding.ts";

const Settings = ArchiveSettings.extend(StoreSettings.pick({ TRIPMATE_PREFIX: true }).shape);

const Server = z.object({
  version: z.string(),
  is_read_only: z.boolean(),
  is_durable: z.boolean(),
  may_create: z.boolean(),
});

const ABOUT_SERVER = `SELECT
  current_setting('server_version') AS version,
  current_setting('transaction_read_only') = 'on' AS is_read_only,
  'off' NOT IN (current_setting('fsync'), current_setting('synchronous_commit')) AS is_durable,
  coalesce(
    (SELECT has_schema_privilege(oid, 'CREATE') FROM pg_namespace WHERE nspname = $1),
    has_database_privilege(current_database(), 'CREATE')
  ) AS may_create`;

const name = "archive";

function judge(server: z.infer<typeof Server>, schema: string): Finding {
  if (server.is_read_only) {
    return failure(
      name,
      "the database is read-only",
      "Point TRIPMATE_DATABASE_URL at the primary.",
    );
  }
  if (!server.may_create) {
    const fix = `Give the user CREATE on the database, or make it the owner of the schema ${schema}.`;
    return failure(name, "the user may not create the archive's tables", fix);
  }
  if (!server.is_durable) {
    const detail = "commits are not flushed to disk, so a crash can lose runs that have left Redis";
    const fix = "Turn `fsync` and `synchronous_commit` on in PostgreSQL.";
    return { name, status: "warning", detail, fix };
  }
  return { name, status: "ok", detail: `PostgreSQL ${server.version}` };
}

/** Creates nothing in the database. */
export async function checkArchive(env: Env, log: Logger): Promise<Finding[]> {
  const { TRIPMATE_DATABASE_URL: url, TRIPMATE_PREFIX: prefix } = readSettings(Settings, env);
  if (!url) {
    const detail = "TRIPMATE_DATABASE_URL is not set, so ended runs stay in Redis";
    return [{ name, status: "off", detail }];
  }
  const database = new Database(url, prefix, log);
  try {
    const server = await database.inspect({ text: ABOUT_SERVER, values: [prefix] }, Server);
    return [judge(server, database.schema)];
  } catch (error) {
    const fix = "Start PostgreSQL, or correct the address and password in TRIPMATE_DATABASE_URL.";
    return [failure(name, error, fix)];
  } finally {
    database.close();
  }
}
