// A released migration is never edited. A new one may only add, since older processes go on running.

/**
 * A run's text is `bytea`, exactly as Redis held it, so no character or server encoding can be
 * refused. A row with no token marks a deleted run. The trigger makes `listings` follow
 * `runs.lists`, and deletes a run's summary with it.
 */
const firstTables = (schema: string) => `
  CREATE TABLE ${schema}.runs (
    id text COLLATE "C" PRIMARY KEY,
    token text,
    tenant text,
    created_at timestamptz,
    expires_at timestamptz NOT NULL,
    lists text[] NOT NULL DEFAULT '{}',
    format integer,
    record bytea,
    state bytea,
    checkpoint bytea,
    events bytea
  );
  CREATE INDEX ON ${schema}.runs (expires_at);

  CREATE TABLE ${schema}.listings (
    list text COLLATE "C",
    run_id text COLLATE "C",
    PRIMARY KEY (list, run_id)
  );

  CREATE TABLE ${schema}.summaries (
    id text COLLATE "C" PRIMARY KEY,
    tenant text COLLATE "C" NOT NULL,
    created_at timestamptz NOT NULL,
    terms integer[] NOT NULL,
    is_counted boolean NOT NULL,
    requester bytea,
    requester_name bytea,
    currency text,
    total numeric,
    co2e_kg double precision,
    decision_ms double precision,
    is_within_policy boolean
  );
  CREATE INDEX summaries_by_tenant ON ${schema}.summaries (tenant, id);
  CREATE INDEX summaries_by_term ON ${schema}.summaries USING gin (terms);

  CREATE FUNCTION ${schema}.list_run() RETURNS trigger LANGUAGE plpgsql AS $body$
  BEGIN
    DELETE FROM ${schema}.listings WHERE list = ANY (OLD.lists) AND run_id = OLD.id;
    INSERT INTO ${schema}.listings SELECT DISTINCT unnest(NEW.lists), NEW.id;
    IF NEW.token IS NULL THEN
      DELETE FROM ${schema}.summaries WHERE id = OLD.id;
    END IF;
    RETURN NULL;
  END $body$;
  CREATE TRIGGER list_run AFTER INSERT OR DELETE OR UPDATE OF lists ON ${schema}.runs
    FOR EACH ROW EXECUTE FUNCTION ${schema}.list_run();

  CREATE TABLE ${schema}.records (
    id text COLLATE "C" PRIMARY KEY,
    expires_at timestamptz NOT NULL,
    value bytea NOT NULL
  );
  CREATE INDEX ON ${schema}.records (expires_at);`;

const deliveryLog = (schema: string) => `
  CREATE TABLE ${schema}.deliveries (
    id text COLLATE "C" PRIMARY KEY,
    token text NOT NULL,
    tenant text COLLATE "C" NOT NULL,
    expires_at timestamptz NOT NULL,
    value bytea NOT NULL
  );
  CREATE INDEX ON ${schema}.deliveries (tenant, id);
  CREATE INDEX ON ${schema}.deliveries (expires_at);`;

const MIGRATIONS = [firstTables, deliveryLog];

/**
 * Brings a schema up to date. It is one statement, so replicas take turns at its lock, a failure
 * leaves nothing half done, and a process that freezes meanwhile holds up no other.
 */
export function migrationOf(name: string): string {
  const schema = `"${name}"`;
  const steps = MIGRATIONS.map(
    (migration, at) => `
    IF NOT EXISTS (SELECT FROM ${schema}.migrations WHERE version = ${at + 1}) THEN
      ${migration(schema)}
      INSERT INTO ${schema}.migrations VALUES (${at + 1}, now());
    END IF;`,
  );
  // CREATE … IF NOT EXISTS would need the right to create even what is there already.
  return `DO $migration$ BEGIN
    PERFORM pg_advisory_xact_lock(hashtext('migrate ${name}'));
    IF NOT EXISTS (SELECT FROM pg_namespace WHERE nspname = '${name}') THEN
      CREATE SCHEMA ${schema};
    END IF;
    IF NOT EXISTS (SELECT FROM pg_tables WHERE schemaname = '${name}' AND tablename = 'migrations') THEN
      CREATE TABLE ${schema}.migrations (version integer PRIMARY KEY, applied_at timestamptz);
    END IF;
    ${steps.join("")}
  END $migration$`;
}
