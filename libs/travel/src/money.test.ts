import { expect, test } from "vitest";
import { formatMoney, roundMoney } from "./money.ts";

test("money follows its currency", () => {
  expect(formatMoney(150000, "INR")).toBe("₹1,50,000");
  expect(formatMoney(12.5, "EUR")).toBe("€12.50");
  expect([roundMoney(12.567, "JPY"), roundMoney(12.567, "USD")]).toEqual([13, 12.57]);
});
