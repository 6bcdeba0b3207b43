// What has been typed and not sent. It outlasts a visit to another page, and its text a reload.
import { createContext, use, useSyncExternalStore } from "react";
import { z } from "zod";
import { randomId } from "../ui/random-id.ts";

const PREFIX = "tripmate.draft.";

const StoredDraft = z.object({
  /** The same from the first letter until the server has accepted the draft. */
  id: z.string(),
  /** Sent as the Idempotency-Key, so that pressing again after a lost reply sends nothing twice. */
  textId: z.string(),
  text: z.string(),
});
export type Draft = z.infer<typeof StoredDraft> & { files: File[] };

const newDraft = (text = "", files: File[] = []): Draft => ({
  id: randomId(),
  textId: randomId(),
  text,
  files,
});

function readStored(name: string): Draft | undefined {
  const json = sessionStorage.getItem(PREFIX + name) ?? "null";
  const { data } = StoredDraft.safeParse(JSON.parse(json));
  return data && { ...data, files: [] };
}

export function forgetDrafts(): void {
  const items = Object.keys(sessionStorage).filter((item) => item.startsWith(PREFIX));
  for (const item of items) sessionStorage.removeItem(item);
}

/** One signed-in key's drafts, by name. */
export class Drafts {
  readonly #drafts = new Map<string, Draft>();
  readonly #listeners = new Set<() => void>();

  readonly subscribe = (listener: () => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  read(name: string): Draft {
    const draft = this.#drafts.get(name) ?? readStored(name) ?? newDraft();
    this.#drafts.set(name, draft);
    return draft;
  }

  write(name: string, draft: Draft): void {
    this.#drafts.set(name, draft);
    for (const listener of this.#listeners) listener();
    sessionStorage.removeItem(PREFIX + name);
    try {
      const { files, ...stored } = draft;
      if (draft.text) sessionStorage.setItem(PREFIX + name, JSON.stringify(stored));
    } catch {
      // A text that is too long for the browser's storage lasts until the page is reloaded.
    }
  }
}

export const DraftsContext = createContext<Drafts | null>(null);

export function useDraft(name: string) {
  const drafts = use(DraftsContext);
  if (!drafts) throw new Error("This component needs a signed-in key");
  const draft = useSyncExternalStore(drafts.subscribe, () => drafts.read(name));
  return {
    draft,
    setText: (text: string) => drafts.write(name, { ...draft, text, textId: randomId() }),
    setFiles: (files: File[]) => drafts.write(name, { ...draft, files }),
    /** Whatever was added while it was being sent is the start of the draft named `next`. */
    markSent: (next = name): void => {
      const { text, files } = drafts.read(name);
      const addedText = text.startsWith(draft.text) ? text.slice(draft.text.length) : text;
      const addedFiles = files.filter((file) => !draft.files.includes(file));
      drafts.write(name, newDraft());
      drafts.write(next, newDraft(addedText, addedFiles));
    },
  };
}
