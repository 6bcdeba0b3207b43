import { z } from "zod";
import { text } from "./route.ts";

/** Whose trip a run is, as its submitter says. */
export const Requester = z
  .strictObject({
    id: text(200).describe("Your own id for the person, by which they are found and erased"),
    name: text(200).nullish(),
    email: z
      .string()
      .trim()
      .max(254)
      .pipe(z.email({ pattern: z.regexes.unicodeEmail, error: "must be a mail address" }))
      .nullish(),
    manager: text(200).nullish().describe("Approves a stage that goes to the manager"),
  })
  .meta({ id: "Requester" });
export type Requester = z.infer<typeof Requester>;
