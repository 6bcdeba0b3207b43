import { useStore } from "@tripmate/testing/redis";
import { expect, test } from "vitest";
import { openLinkSigner } from "./link-secrets.ts";

const store = useStore();
const GRANT = { approvalId: "apr_1", approver: null, expires: 1 };
const [OLD, NEW] = ["the-older-signing-secret", "the-newer-signing-secret"];

const replicaWith = (secrets) =>
  openLinkSigner({ env: { TRIPMATE_SIGNING_SECRETS: secrets }, store: store() });
const honours = (verifier, signer) =>
  verifier.verify("apr_1", signer.sign(GRANT).resume_url.split("token=")[1]) !== null;

test("replicas agree on a made secret, whose links outlive the move to configured ones", async () => {
  const [one, another] = await Promise.all([replicaWith(), replicaWith()]);
  expect(honours(one, another)).toBe(true);
  expect(honours(await replicaWith(OLD), one)).toBe(true);

  await store().redis.del(`${store().prefix}:signing-secret`);
  expect(honours(await replicaWith(OLD), one)).toBe(false);
});

test("links survive a rotation, until their secret is dropped", async () => {
  const before = await replicaWith(OLD);
  expect(honours(await replicaWith(`${NEW}, ${OLD}`), before)).toBe(true);
  expect(honours(await replicaWith(NEW), before)).toBe(false);
});

test("a short secret is refused without being repeated", async () => {
  await expect(replicaWith(`${NEW},hunter2`)).rejects.toThrow(
    /^TRIPMATE_SIGNING_SECRETS: each secret needs at least 16 characters$/,
  );
});
