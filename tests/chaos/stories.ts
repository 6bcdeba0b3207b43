// What the callers ask for and decide, and how each such run has to end.
import type { ResumeRequest, RunRequest, RunStatus } from "@tripmate/contracts";
import { copies, Dice } from "./dice.ts";

export interface Story {
  name: string;
  request?: RunRequest;
  /** For each draft, the decisions that race for it. Any later draft is approved. */
  drafts?: ResumeRequest[][];
  /** Cancels the run wherever it happens to be. */
  cancels?: true;
  endings: RunStatus[];
}

const approve = { action: "approve" };
const reject = { action: "reject" };
const amend = { action: "amend", feedback: "Make the days more relaxed" };
const revise = { action: "revise", feedback: "Make it 4 days" };

const DECK: Story[] = [
  ...copies<Story>(3, { name: "approve", drafts: [[approve]], endings: ["completed"] }),
  { name: "double click", drafts: [[approve, approve, approve]], endings: ["completed"] },
  { name: "amend", drafts: [[amend]], endings: ["completed"] },
  { name: "revise", drafts: [[revise, revise]], endings: ["completed"] },
  { name: "reject", drafts: [[reject]], endings: ["rejected"] },
  ...copies<Story>(2, {
    name: "race",
    drafts: [[approve, reject, revise, amend]],
    endings: ["completed", "rejected"],
  }),
  {
    name: "race the deadline",
    request: { approval: { timeout_seconds: 1 } },
    drafts: [[approve, reject]],
    endings: ["completed", "rejected", "expired"],
  },
  {
    name: "never answer",
    request: { approval: { timeout_seconds: 2, remind_after_seconds: 1 } },
    drafts: [[]],
    endings: ["expired"],
  },
  { name: "cancel", cancels: true, endings: ["cancelled"] },
  { name: "off topic", request: { query: "Write me a Python script" }, endings: ["blocked"] },
];

const CITIES = ["Lisbon", "Rome", "Paris", "Tokyo", "Bangkok", "Istanbul", "Prague", "Singapore"];
/** These decide which agents are selected. */
const CONCERNS = ["", " under 5000 EUR", ", and what to pack", " under 900 EUR, with the weather"];

export function* dealStories(seed: number): Generator<Story, never> {
  const dice = new Dice(seed, "stories");
  const stories = dice.deal(DECK);
  for (;;) {
    const story = stories.next().value;
    const trip = `${dice.pick([2, 3, 5])}-day trip to ${dice.pick(CITIES)} from London`;
    const query = `Plan a ${trip}${dice.pick(CONCERNS)}`;
    const drafts = (story.drafts ?? []).map((racers) => {
      const order = dice.deal(racers);
      return racers.map(() => order.next().value);
    });
    yield { ...story, drafts, request: { query, ...story.request } };
  }
}
