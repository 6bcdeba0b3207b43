import { webLink } from "@tripmate/travel/render/text";
import type { ReactNode } from "react";

/** A link if the address is http or https, and otherwise only its text. */
export function WebLink(props: { url: string | null | undefined; children: ReactNode }) {
  const href = webLink(props.url);
  if (!href) return props.children;
  return (
    <a href={href} target="_blank" rel="noreferrer">
      {props.children}
    </a>
  );
}
