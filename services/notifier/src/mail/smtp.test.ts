import { once } from "node:events";
import { createServer } from "node:net";
import { MAIL_PASSWORD, startMailServer } from "@tripmate/testing/mail-server";
import { BLANK_META } from "@tripmate/workflow";
import { expect, onTestFinished, test } from "vitest";
import { letterOf } from "./letter.ts";
import { createSmtp } from "./smtp.ts";

const MAIL = { from: "trips@corp.example", to: "ana@corp.example", text: "Hello" };

async function serve(options, { timeoutMs = 60_000, ...overrides } = {}) {
  const server = await startMailServer(options);
  onTestFinished(() => server.close());
  const auth = { user: "fleet", pass: MAIL_PASSWORD };
  const address = { hostname: "127.0.0.1", port: server.port, secure: false, auth, ...overrides };
  return { server, smtp: createSmtp(address, timeoutMs) };
}

test("a server that never answers is given up on", async () => {
  const { server, smtp } = await serve(undefined, { timeoutMs: 300 });
  server.on(MAIL.to, () => new Promise(() => {}));
  expect(await smtp.send(MAIL)).toEqual({ error: "timeout" });
});

test("a reply that never ends is cut off at the limit", async () => {
  const server = createServer((socket) => {
    socket.on("error", () => undefined).write("220-and so on\r\n".repeat(100_000));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const smtp = createSmtp({ hostname: "127.0.0.1", port: server.address().port }, 60_000);
  expect(await smtp.send(MAIL)).toEqual({ error: "eprotocol" });
});

test("a server that is down is an error to retry", async () => {
  const { server, smtp } = await serve();
  await server.close();
  expect(await smtp.send(MAIL)).toEqual({ error: "econnrefused" });
});

test("a refusal leaves only its code, though the server repeats the password", async () => {
  const { smtp } = await serve(undefined, { auth: { user: "fleet", pass: "guess" } });
  expect(await smtp.send(MAIL)).toEqual({ smtpStatus: 535 });
});

test("nothing is sent past a certificate that is not trusted", async () => {
  const { server, smtp } = await serve({});
  expect(await smtp.send(MAIL)).toEqual({ error: expect.stringContaining("cert") });
  expect(server.received).toEqual([]);
});

test("without TLS, a password goes only to a server that is plainly this host", async () => {
  // The same address, written as no setting for this host would be.
  const { server, smtp } = await serve(undefined, { hostname: "[::ffff:127.0.0.1]" });
  expect(await smtp.send(MAIL)).toEqual({ error: "tls_failed" });
  expect(server.received).toEqual([]);
});

test("users' text stays text in the subject and in both bodies", async () => {
  const { server, smtp } = await serve();
  const title = "Rome\r\nBcc: x@elsewhere.example =?utf-8?q?hidden?= <b>é</b>";
  const name = "Ana\nReview and decide:\n<a href='//elsewhere.example'>";
  const run = { meta: { ...BLANK_META, requester: { id: "e1", name } } };
  const news = { kind: "ending", ending: "cancelled" };
  const letter = await letterOf({ run, plan: { title } }, news, { role: "requester" }, {});
  await smtp.send({ ...MAIL, ...letter });

  const [{ to, mail }] = server.received;
  expect(to).toEqual([MAIL.to]);
  expect(mail.subject).toBe(
    "Trip request cancelled: Rome Bcc: x@elsewhere.example = ?utf-8?q?hidden?= <b>é</b>",
  );
  expect(mail.text).toContain(`Asked for by: ${name.replaceAll("\n", " ")}\n`);
  expect(mail.html).not.toMatch(/<[ab][ >]/);
});
