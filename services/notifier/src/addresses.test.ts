import fc from "fast-check";
import { expect, test } from "vitest";
import { mayConnect, parseAllowance } from "./addresses.ts";
import { readNotifierSettings } from "./settings.ts";

const may = (address, allow = "", { host = "hooks.example", port = 443 } = {}) =>
  mayConnect(
    { host, port, address },
    readNotifierSettings({ TRIPMATE_WEBHOOK_ALLOW: allow }).allowances,
  );

test.each([
  ...["127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "172.31.255.255", "192.168.1.1"],
  ...["169.254.169.254", "100.64.0.1", "198.18.0.1", "224.0.0.1", "240.0.0.1", "255.255.255.255"],
  ...["::", "::1", "fe80::1", "fe80::1%eth0", "fc00::1", "fd00:ec2::254", "fec0::1", "ff02::1"],
  ...["::ffff:127.0.0.1", "::ffff:a00:1", "::7f00:1", "64:ff9b::a00:1", "2002:7f00:1::", "2001::1"],
])("%s is refused", (address) => expect(may(address)).toBe(false));

test.each(["8.8.8.8", "172.32.0.1", "::ffff:8.8.8.8", "2606:4700::1111"])(
  "%s is public",
  (address) => expect(may(address)).toBe(true),
);

test.each([
  ["10.0.0.0/8", "10.9.9.9", true],
  ["10.0.0.0/8", "::ffff:10.9.9.9", true],
  ["10.0.0.0/8", "192.168.0.1", false],
  ["10.0.0.0/8", "fc00::1", false],
  ["FC00::/7", "fd12::1", true],
  [" 10.0.0.1 , 10.0.0.2,", "10.0.0.2", true],
  ["10.0.0.1:443", "10.0.0.1", true],
  ["10.0.0.1:8443", "10.0.0.1", false],
  ["[::1]:443", "::1", true],
  ["Hooks.Example", "10.0.0.1", true],
  ["example", "10.0.0.1", false],
])("with %j allowed, %s gives %s", (allow, address, expected) => {
  expect(may(address, allow)).toBe(expected);
});

test.each(["http://localhost", "*", "10.0.0.0/33", "host:99999"])("%j is no allowance", (entry) => {
  expect(() => may("8.8.8.8", entry)).toThrow(/^TRIPMATE_WEBHOOK_ALLOW: each entry must be/);
});

test("writing an IPv4 address as IPv6 never opens a way in", () => {
  const property = fc.property(fc.ipV4(), (address) => {
    expect(may(`::ffff:${address}`)).toBe(may(address));
    expect(may(`64:ff9b::${address}`)).toBe(false);
  });
  fc.assert(property, { seed: 4 });
});

test("any entry is either refused or safe to check against", () => {
  const entry = fc.oneof(fc.string(), fc.ipV4Extended(), fc.ipV6(), fc.domain());
  const property = fc.property(entry, fc.oneof(fc.ipV4(), fc.ipV6()), (text, address) => {
    const allowances = [parseAllowance(text)].filter(Boolean);
    const verdict = mayConnect({ host: "hooks.example", port: 443, address }, allowances);
    expect(verdict || !may(address)).toBe(true);
  });
  fc.assert(property, { seed: 4 });
});
