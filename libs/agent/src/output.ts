// Checks what a user's agent returns, and makes it into findings.
import { CurrencyCode, text, type SectionFindings } from "@tripmate/contracts";
import { Failure } from "@tripmate/platform";
import type { Tools } from "@tripmate/tools";
import { CHECK_NAMES } from "@tripmate/travel/checks/index";
import { z } from "zod";
import { describeIssues } from "./issues.ts";

const listOf = <Item extends z.ZodType>(item: Item, most: number) =>
  z.array(item).max(most, `is over the limit of ${most} entries`);
const optionalListOf = <Item extends z.ZodType>(item: Item) =>
  listOf(item, 10)
    .nullish()
    .transform((list) => list ?? []);

const Item = z.strictObject({
  text: text(1000),
  url: z
    .url({ protocol: /^https?$/, error: "must be an http:// or https:// URL, or null" })
    .max(2000)
    .nullable()
    .default(null),
});

const Cost = z.strictObject({
  category: text(40),
  amount: z.number().min(0).max(1e12),
  currency: z.string().trim().toUpperCase().pipe(CurrencyCode),
});

const OwnCheck = z.strictObject({
  name: z
    .string()
    .regex(/^[a-z][a-z0-9_]{0,39}$/, "must be up to 40 small letters, digits or underscores")
    .refine((name) => !CHECK_NAMES.includes(name), "is the name of a built-in check"),
  passed: z.boolean(),
  detail: z.string().trim().max(500).default(""),
});

const MOST_KB = 32;

const Output = z
  .strictObject({
    title: text(80).nullish(),
    items: listOf(Item, 50).refine(
      (items) => Buffer.byteLength(JSON.stringify(items)) <= MOST_KB * 1024,
      `is over the limit of ${MOST_KB} KB`,
    ),
    costs: optionalListOf(Cost),
    checks: optionalListOf(OwnCheck),
    gaps: optionalListOf(text(300)),
  })
  .readonly();

/** Dollars are kept beside each cost, so that it can be added to a total in any currency. */
async function inDollars(cost: z.infer<typeof Cost>, tools: Tools<"get_exchange_rate">) {
  if (cost.currency === "USD") return { ...cost, usd: cost.amount };
  const result = await tools.call("get_exchange_rate", { from: "USD", to: cost.currency });
  return { ...cost, usd: result.ok ? cost.amount / result.value.rate : null };
}

export async function findingsFrom(
  returned: unknown,
  ownTitle: string,
  tools: Tools<"get_exchange_rate">,
): Promise<SectionFindings> {
  const parsed = Output.safeParse(returned);
  if (!parsed.success) {
    const message = `Its output was refused. ${describeIssues(parsed.error, "the result")}.`;
    throw new Failure("invalid_agent_output", message, { kind: "give_up" });
  }
  const { title, costs, ...rest } = parsed.data;
  return {
    ...rest,
    title: title ?? ownTitle,
    costs: await Promise.all(costs.map((cost) => inDollars(cost, tools))),
  };
}
