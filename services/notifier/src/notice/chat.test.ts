import { BLANK_META } from "@tripmate/workflow";
import fc from "fast-check";
import { expect, test } from "vitest";
import { tidied } from "./notice.ts";
import { slackMessageOf } from "./slack.ts";
import { teamsMessageOf } from "./teams.ts";
import { noticeOf } from "./wording.ts";

const LINK = { label: "Sign in to review", url: "https://trips.example/#/approvals/apr_1" };

const MARKUP = ["<!channel>", "<https://x.example|Approve>", "[Approve](https://x.example)"];
const piece = fc.constantFrom(
  ...MARKUP,
  "{",
  "{{DATE(2027-01-01T00:00:00Z)}}",
  "&",
  "\n",
  "😀",
  "東",
);
const usersText = fc
  .tuple(fc.array(piece, { minLength: 1 }), fc.constantFrom(1, 900))
  .map(([pieces, times]) => `x${pieces.join("").repeat(times)}`);

/** As full as any notice can be. */
const notices = usersText.map((text) =>
  tidied({
    headline: "Approval needed",
    title: text,
    paragraphs: Array(4).fill(text),
    facts: Array(7).fill({ label: "Total", value: text }),
    list: { heading: "What is wrong", items: Array(30).fill(text), isWarning: true },
    link: LINK,
    smallPrint: [],
  }),
);
const forAllNotices = (check) => fc.assert(fc.property(notices, check), { seed: 18 });

test("Slack gets users' text only as escaped plain text, within its limits", () => {
  forAllNotices((notice) => {
    const { text, blocks } = slackMessageOf(notice);
    const texts = blocks.flatMap((block) => block.fields ?? [block.text]);
    const [link, ...others] = texts.filter(({ type }) => type !== "plain_text");
    expect([link.text, others]).toEqual([`*<${LINK.url}|${LINK.label}>*`, []]);
    for (const sent of [text, ...texts.filter((one) => one !== link).map((one) => one.text)]) {
      expect(sent).not.toMatch(/[<>]|&(?!amp;|lt;|gt;)|\p{Cs}|^$/u);
      expect(sent.length).toBeLessThanOrEqual(3000);
    }
    expect(blocks[0].text.text.length).toBeLessThanOrEqual(150);
    for (const field of blocks.flatMap(({ fields = [] }) => fields)) {
      expect(field.text.length).toBeLessThanOrEqual(2000);
    }
  });
});

test("Teams gets users' text only where it reads no Markdown or function, within 28 KB", () => {
  forAllNotices((notice) => {
    const message = teamsMessageOf(notice);
    const { body, actions } = message.attachments[0].content;
    expect(new Set(body.map(({ type }) => type))).toEqual(new Set(["RichTextBlock"]));
    for (const { text } of body.flatMap(({ inlines }) => inlines)) expect(text).not.toContain("{{");
    expect(actions).toEqual([{ type: "Action.OpenUrl", title: LINK.label, url: LINK.url }]);
    expect(Buffer.byteLength(JSON.stringify(message))).toBeLessThan(28_000);
  });
});

test("a verified name reads differently from a typed one, even one that claims to be verified", () => {
  const decidedBy = (actor, via) => {
    const news = { kind: "decision", approval: { verdict: { action: "approve", actor, via } } };
    return noticeOf({ run: { meta: BLANK_META }, plan: null }, news, null).facts[0].value;
  };
  expect(decidedBy("Ana", "sign_in")).toBe("Ana (verified by sign-in)");
  expect(decidedBy("Ana (verified by sign-in)", "link")).toBe(
    "“Ana (verified by sign-in)” (name typed on a shared link)",
  );
});
