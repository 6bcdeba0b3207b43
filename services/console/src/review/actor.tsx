import { wordingOfActor, type Attributed } from "@tripmate/contracts/actor-wording";
import { BadgeCheck } from "lucide-react";

/** Whose name is on something, and how it is known. Only sign-in earns the seal and the colour. */
export function Actor({ of }: { of: Attributed }) {
  const { name, how, isVerified } = wordingOfActor(of);
  if (!how) return name;
  const Name = isVerified ? "strong" : "q";
  return (
    <>
      <Name>
        <bdi>{name}</bdi>
      </Name>{" "}
      <span className={isVerified ? "name-source verified" : "name-source"}>
        {isVerified && <BadgeCheck />}
        {how}
      </span>
    </>
  );
}
