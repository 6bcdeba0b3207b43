import { createHash } from "node:crypto";

/** Seeded chance. Each name has a sequence of its own, so one part's luck shifts no other's. */
export class Dice {
  readonly #name: string;
  #thrown = 0;

  constructor(seed: number, name: string) {
    this.#name = `${seed}/${name}`;
  }

  between(low: number, high: number): number {
    const digest = createHash("sha256")
      .update(`${this.#name}/${this.#thrown++}`)
      .digest();
    return low + (digest.readUInt32BE() / 2 ** 32) * (high - low);
  }

  pick<Item>(items: readonly Item[]): Item {
    const item = items[Math.floor(this.between(0, items.length))];
    if (item === undefined) throw new Error("There is nothing to pick from");
    return item;
  }

  /** Deals shuffled decks without end, so every card comes up once before any comes twice. */
  *deal<Card>(deck: readonly Card[]): Generator<Card, never> {
    for (;;) {
      const shuffled = deck.map((card) => ({ card, place: this.between(0, 1) }));
      for (const { card } of shuffled.sort((a, b) => a.place - b.place)) yield card;
    }
  }
}

export const copies = <Card>(count: number, card: Card) => Array<Card>(count).fill(card);
