import { openReplica, pickCity } from "@tripmate/models/model.fixture";
import { estimateTokens } from "@tripmate/models/tokens";
import { guardByModel } from "@tripmate/understanding/guard/index";
import { useStore } from "@tripmate/testing/redis";
import { expect, inject, it } from "vitest";
import { z } from "zod";
import { CONTEXT_TOKENS } from "./ollama.ts";

const store = useStore();
const open = (env = {}) => openReplica(store(), { ...inject("liveModel"), ...env });

const question = { ...pickCity, schema: z.object({ city: z.enum(["Porto", "Oslo"]) }) };

it("gets a readable verdict from the guard in one call", async () => {
  const { model, usage } = await open();
  const verdict = await guardByModel(model, "Plan a trip to Nepal", { kind: "request" });

  expect(verdict.reason).toMatch(/^It /);
  expect(usage).toHaveLength(1);
  expect(usage[0].outputTokens).toBeGreaterThan(0);
});

it("fits 100 KB of results into the context, by the server's own count", async () => {
  const { model, usage } = await open();
  const pages = Array.from({ length: 1000 }, (_, rank) => ({
    title: `Guesthouse Ribeira ${rank}`,
    text: "Quiet rooms by the Douro from €84.50, breakfast included. 川沿いの宿。",
  }));
  await model.ask({ ...question, evidence: { pages }, maxOutputTokens: 1800 });

  expect(usage[0].inputTokens).toBeGreaterThan(CONTEXT_TOKENS / 4);
  expect(usage[0].inputTokens).toBeLessThanOrEqual(CONTEXT_TOKENS - 1800);
});

it.each([
  "We would like a quiet week by the sea with our two children, somewhere easy to reach by train. ",
  "Wir möchten eine ruhige Woche am Meer verbringen, gern mit Frühstück und Zuganbindung. ",
  "Мы хотим провести спокойную неделю у моря с двумя детьми. ",
  "हम दो बच्चों के साथ समुद्र के किनारे एक सप्ताह बिताना चाहते हैं। ",
  "子供二人と海辺で静かな一週間を過ごしたいです。",
])("estimates no fewer tokens than the server counts in %j", async (sentence) => {
  const { model, usage } = await open();
  await model.ask({ ...question, data: { query: sentence } });
  await model.ask({ ...question, data: { query: sentence.repeat(2) } });

  const counted = usage[1].inputTokens - usage[0].inputTokens;
  expect(counted).toBeGreaterThan(0);
  expect(estimateTokens(sentence)).toBeGreaterThanOrEqual(counted);
});

it("gives up at once on a model that was never pulled", async () => {
  const { model } = await open({ TRIPMATE_MODEL: "ollama:absent" });
  const failure = { code: "model_not_found", remedy: { kind: "give_up" } };
  await expect(model.ask(question)).rejects.toMatchObject(failure);
});
