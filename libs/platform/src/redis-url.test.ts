import fc from "fast-check";
import { expect, test } from "vitest";
import { parseRedisUrl } from "./redis-url.ts";
import { SettingError } from "./settings.ts";

const check = (...property) => fc.assert(fc.property(...property), { seed: 7, numRuns: 500 });

const secret = fc.string({ unit: "grapheme", minLength: 1 });
const address = fc.record({
  host: fc.oneof(fc.domain(), fc.ipV4(), fc.constant("::1")),
  port: fc.integer({ min: 1, max: 65_535 }),
});
const access = fc.record({ username: secret, password: secret, db: fc.nat(15) });

const written = ({ host, port }) => `${host.includes(":") ? `[${host}]` : host}:${port}`;
const login = ({ username, password }) =>
  `${encodeURIComponent(username)}:${encodeURIComponent(password)}@`;

function outcomeOf(text) {
  try {
    return parseRedisUrl(text);
  } catch (error) {
    return error;
  }
}

test("a server's URL gives back what it was made from", () => {
  check(address, access, fc.boolean(), (server, user, secure) => {
    const scheme = secure ? "rediss" : "redis";
    const options = parseRedisUrl(`${scheme}://${login(user)}${written(server)}/${user.db}`);
    expect(options).toMatchObject({ ...server, ...user });
    expect("tls" in options).toBe(secure);
  });
});

test("so does a Sentinel URL", () => {
  check(fc.array(address, { minLength: 1 }), access, secret, (sentinels, user, password) => {
    const path = `main/${user.db}?sentinel_password=${encodeURIComponent(password)}`;
    const url = `redis+sentinel://${login(user)}${sentinels.map(written).join()}/${path}`;
    const expected = { ...user, sentinels, name: "main", sentinelPassword: password };
    expect(parseRedisUrl(url)).toMatchObject(expected);
  });
});

test("and a cluster's URL", () => {
  check(fc.array(address, { minLength: 1 }), access, fc.boolean(), (seeds, user, secure) => {
    const scheme = secure ? "rediss+cluster" : "redis+cluster";
    const parsed = parseRedisUrl(`${scheme}://${login(user)}${seeds.map(written).join()}`);
    const { username, password } = user;
    expect(parsed).toMatchObject({ seeds, access: { username, password } });
    expect("tls" in parsed.access).toBe(secure);
  });
});

test("a password pasted unescaped is read whole or refused, and never repeated", () => {
  const pasted = fc.string({ unit: fc.constantFrom(..."12ab/?#@:=+$&") });
  const forms = fc.constantFrom(
    "redis://app:…@db:7000",
    "redis+sentinel://app:…@db:7000/main",
    "redis+cluster://app:…@db:7000,db:7001",
  );
  check(forms, pasted, (form, start) => {
    const password = `${start}hunter`;
    const outcome = outcomeOf(form.replace("…", () => password));
    if (outcome instanceof SettingError) expect(outcome.message).toMatch(/^(?!.*hunter).*%2F/);
    else expect((outcome.access ?? outcome).password).toBe(password);
  });
});

test("any text is an address or a refusal that names the setting", () => {
  const scheme = fc.constantFrom(
    "",
    "redis://",
    "rediss://",
    "redis+sentinel://",
    "redis+cluster://",
    "unix://",
  );
  check(scheme, fc.string(), (start, rest) => {
    const outcome = outcomeOf(start + rest);
    if (outcome instanceof Error) expect(outcome.message).toMatch(/^REDIS_URL: /);
    else {
      expect(outcome.host ?? outcome.path ?? outcome.name ?? outcome.seeds[0].host).toBeTypeOf(
        "string",
      );
    }
  });
});

test.each([
  ["REDIS://cache/", { host: "cache", port: 6379, db: 0 }],
  ["redis://:pw@cache?db=2&family=6", { password: "pw", db: 2, family: 6 }],
  ["rediss://cache.example", { tls: { servername: "cache.example" } }],
  ["unix:///run/my%20redis.sock?db=3", { path: "/run/my redis.sock", db: 3 }],
  ["redis+sentinel://a, b:1/main", { sentinels: [{ port: 26_379 }, { host: "b", port: 1 }] }],
  ["redis+cluster://a, b:1/", { seeds: [{ port: 6379 }, { host: "b", port: 1 }] }],
  ["rediss+cluster://cache.example", { access: { tls: { servername: "cache.example" } } }],
])("%s is understood", (url, options) => {
  expect(parseRedisUrl(url)).toMatchObject(options);
});

test.each([
  ["localhost:6379", /must be a redis:\/\//],
  ["redis://cache/sessions", /database's number/],
  ["redis://cache?ssl=true", /only the parameters/],
  ["redis+sentinel://a,b", /name the master/],
  ["redis+cluster://a,b/2", /a cluster has only one/],
  ["redis+cluster://a,,b", /must be a redis:\/\//],
])("%s is refused with its cause", (url, cause) => {
  expect(() => parseRedisUrl(url)).toThrow(cause);
});
