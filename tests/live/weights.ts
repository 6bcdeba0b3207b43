import { createWriteStream, existsSync } from "node:fs";
import { mkdir, rename } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";

const FILES = [
  "config.json",
  "generation_config.json",
  "tokenizer.json",
  "tokenizer_config.json",
  "model.safetensors",
];

async function download(url: string, file: string): Promise<void> {
  const response = await fetch(url);
  if (!response.ok || !response.body) throw new Error(`${url} answered ${response.status}`);
  // Renamed once whole, so that an interrupted download is not taken for the file.
  await pipeline(response.body, createWriteStream(`${file}.part`));
  await rename(`${file}.part`, file);
}

/** Fetches whatever the folder lacks of a Hugging Face model with a single weights file. */
export async function fetchWeights(repository: string, folder: string): Promise<void> {
  await mkdir(folder, { recursive: true });
  for (const name of FILES) {
    const file = join(folder, name);
    if (existsSync(file)) continue;
    console.error(`Downloading ${name} of ${repository} into ${folder}`);
    await download(`https://huggingface.co/${repository}/resolve/main/${name}`, file);
  }
}
