import type { Model } from "./model.ts";
import { openReplica } from "./model.fixture.ts";
import type { Store } from "@tripmate/platform";
import { startModel, type ModelReply, type ModelRequest } from "@tripmate/testing/model";
import { onTestFinished } from "vitest";

/** The real model client over the stand-in. An extra call or an unused reply fails the test. */
export async function scriptedModel(
  store: Store,
  ...replies: ModelReply[]
): Promise<{ model: Model; requests: ModelRequest[] }> {
  const standIn = await startModel();
  standIn.script(...replies);
  onTestFinished(() => standIn.close());
  const { model } = await openReplica(store, standIn.env);
  return { model, requests: standIn.requests };
}
