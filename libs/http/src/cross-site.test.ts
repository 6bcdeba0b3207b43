import { expect, test } from "vitest";
import { defineCookie } from "./cookies.ts";
import { isFromOwnPage } from "./cross-site.ts";

test.each([
  ["POST", "https://trips.test", "same-origin", true],
  ["POST", "https://trips.test", undefined, true],
  ["POST", "null", "same-origin", true],
  ["POST", "https://trips.test:8443", "same-site", false],
  ["POST", "http://trips.test", undefined, false],
  ["POST", "null", "same-site", false],
  ["POST", "null", undefined, false],
  ["DELETE", undefined, undefined, false],
  ["GET", undefined, undefined, true],
  ["GET", undefined, "none", true],
  ["GET", undefined, "same-site", false],
  ["GET", "https://other.test", undefined, false],
])("a %s from %s (%s) may use the cookie: %s", (method, origin, site, expected) => {
  const headers = { origin, "sec-fetch-site": site };
  expect(isFromOwnPage({ method, headers }, "https://trips.test/travel")).toBe(expected);
});

test.each([
  ["http://127.0.0.1:8080", "c", { secure: false, path: "/" }],
  ["https://trips.test", "__Host-c", { secure: true, path: "/" }],
  ["https://trips.test/travel/", "__Secure-c", { secure: true, path: "/travel" }],
])("at %s a cookie is named %s", (TRIPMATE_PUBLIC_URL, name, options) => {
  const cookie = defineCookie({ TRIPMATE_PUBLIC_URL }, "c");
  let written;
  cookie.set({ cookie: (...args) => (written = args) }, "secret", 1000);
  expect(written).toEqual([
    name,
    "secret",
    { httpOnly: true, sameSite: "lax", maxAge: 1000, ...options },
  ]);
  expect(cookie.read({ headers: { cookie: `other=1; ${name}=secret` } })).toBe("secret");
});
