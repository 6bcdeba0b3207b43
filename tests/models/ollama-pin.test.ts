import { expect, test } from "vitest";
import { readText } from "../observability/repository.fixture.ts";

test("Compose's Ollama is one that keeps to a schema with thinking off", () => {
  const [, version] = /image: ollama\/ollama:(\S+)/.exec(readText("docker-compose.yml"));
  expect(version.localeCompare("0.31.2", "en", { numeric: true })).toBeGreaterThanOrEqual(0);
});
