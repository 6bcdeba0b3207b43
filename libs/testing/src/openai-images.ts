import express from "express";
import { z } from "zod";
import type { JsonReply } from "./json-service.ts";
import { serveOnLoopback } from "./loopback.ts";

const KEY = "sk-images-stand-in";

/** A PNG of one pixel, in base64. */
export const STAND_IN_PNG =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

/** Strict, as the API is: it refuses `response_format` and `style`, which older models took. */
const Generation = z.strictObject({
  model: z.string(),
  prompt: z.string().min(1),
  size: z.enum(["auto", "1024x1024", "1536x1024", "1024x1536"]).optional(),
  quality: z.enum(["auto", "low", "medium", "high"]).optional(),
  output_format: z.literal("png").optional(),
});

interface ImagesStandIn {
  /** Settings that point the workbench at it. */
  env: { TRIPMATE_IMAGE_URL: string; TRIPMATE_IMAGE_API_KEY: string };
  /** Every well-formed request so far. */
  requests: z.infer<typeof Generation>[];
  /** While set, answers every well-formed request in place of the service. */
  fault: Omit<JsonReply, "headers"> | undefined;
  close(): Promise<void>;
}

const errorBody = (code: string, message: string) => ({
  error: { message, type: "invalid_request_error", param: null, code },
});

/** OpenAI's POST /v1/images/generations, on loopback. */
export async function startOpenAiImages(): Promise<ImagesStandIn> {
  const app = express().post("/v1/images/generations", express.json(), (request, response) => {
    const given = request.get("authorization")?.replace("Bearer ", "") ?? "";
    const generation = Generation.safeParse(request.body);
    if (given !== KEY) {
      const message = `Incorrect API key provided: ${given.slice(0, 8)}***`;
      response.status(401).json(errorBody("invalid_api_key", message));
    } else if (!generation.success) {
      response.status(400).json(errorBody("invalid_value", z.prettifyError(generation.error)));
    } else {
      standIn.requests.push(generation.data);
      const made = { created: Math.floor(Date.now() / 1000), data: [{ b64_json: STAND_IN_PNG }] };
      response.status(standIn.fault?.status ?? 200).send(standIn.fault?.body ?? made);
    }
  });
  const { origin, close } = await serveOnLoopback(app);

  const standIn: ImagesStandIn = {
    env: { TRIPMATE_IMAGE_URL: `${origin}/v1`, TRIPMATE_IMAGE_API_KEY: KEY },
    requests: [],
    fault: undefined,
    close,
  };
  return standIn;
}
