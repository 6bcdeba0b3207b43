// What is wrong with a policy, by the field that it is shown beside.
import { TripMateError } from "@tripmate/client/errors";
import { PolicyRequest } from "@tripmate/contracts";
import { faultsIn } from "@tripmate/contracts/refuse";
import { createContext, use } from "react";
import { capEntriesOf, requestOf, type PolicyForm } from "./form.ts";

export interface Fault {
  path: string[];
  message: string;
}

export const FaultsContext = createContext<Fault[]>([]);

/** Those of a field, and of any part of it. */
export function useFaults(path: readonly (string | number)[]): Fault[] {
  return use(FaultsContext).filter((fault) => path.every((key, at) => fault.path[at] === `${key}`));
}

/** As keys of one object, the later of the two would silently take the earlier's place. */
function repeatedPlaces(form: PolicyForm): Fault[] {
  return (["room_per_night", "meals_per_day"] as const).flatMap((field) => {
    const places = capEntriesOf(form[field]).map(([place]) => place);
    const repeated = places.filter((place, at) => places.indexOf(place) < at);
    return repeated.map((place) => ({ path: [field, place], message: "is listed twice" }));
  });
}

export function checkForm(form: PolicyForm): { body: PolicyRequest } | { faults: Fault[] } {
  const { data, error } = PolicyRequest.safeParse(requestOf(form));
  const faults = [...repeatedPlaces(form), ...(error ? faultsIn(error) : [])];
  return data && faults.length === 0 ? { body: data } : { faults };
}

/** What only the server can tell, such as an unknown place. */
export function faultsRefused(error: unknown): Fault[] {
  const errors = error instanceof TripMateError ? (error.problem.errors ?? []) : [];
  const keyOf = (part: string) =>
    decodeURIComponent(part).replaceAll("~1", "/").replaceAll("~0", "~");
  return errors.map(({ pointer, detail }) => ({
    path: pointer.split("/").slice(1).map(keyOf),
    message: detail,
  }));
}
