import { useStore } from "@tripmate/testing/redis";
import { expect, it, onTestFinished } from "vitest";

const store = useStore();
const words = Array.from({ length: 100 }, (_, at) => `word ${at}`);

it("answers every command of a burst, before it has connected and after", async () => {
  const redis = store().connect();
  onTestFinished(() => redis.disconnect());
  const echoAll = () => Promise.all(words.map((word) => redis.echo(word)));
  expect(await echoAll()).toEqual(words);
  expect(await echoAll()).toEqual(words);
});
