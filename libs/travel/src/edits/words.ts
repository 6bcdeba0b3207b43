import type { Edit, TravelMode } from "@tripmate/contracts";
import { counted } from "../render/text.ts";

/** What an estimated journey is called among a leg's alternatives. */
export const nameOfWay = (way: TravelMode | null | undefined): string =>
  `By ${way === "flight" ? "air" : (way ?? "road or rail")}`;

/** As the editor, the audit trail and the plan's requirements all say it. */
export function describeEdit(edit: Edit): string {
  switch (edit.kind) {
    case "journey": {
      const route = `from ${edit.from} to ${edit.to}`;
      return edit.option_id
        ? `Take ${edit.name} ${route}`
        : `Go ${route} ${edit.name.toLowerCase()}`;
    }
    case "stay":
      return `Stay in ${edit.place}: ${edit.name}`;
    case "move":
      return `Move ${edit.name} to day ${edit.day}${edit.part ? `, in the ${edit.part}` : ""}`;
    case "remove":
      return `Remove ${edit.name}`;
    case "nights":
      return `${counted(edit.nights, "night")} in ${edit.place}`;
  }
}

/** An edit's line among a plan's changes. */
export const asChange = (words: string): string => `By hand: ${words}.`;
