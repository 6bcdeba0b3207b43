/** A line of a plan. All its fields are plain text, which each format escapes in its own way. */
export interface Line {
  /** Set in bold before the text, such as the time of day. */
  lead?: string | undefined;
  text: string;
  url?: string | null;
  /** Short qualifiers, such as "unverified". */
  marks?: string[];
  detail?: string | null;
  /** A link that closes the line, such as where to book. */
  action?: { text: string; url: string } | undefined;
  /** Lines that belong to this one. */
  under?: Line[];
}

export type Block =
  | { kind: "subheading" | "paragraph" | "aside"; text: string }
  | { kind: "list"; lines: Line[] }
  /** The last column holds figures. */
  | { kind: "table"; head: string[]; rows: string[][]; foot: string[][] };

export interface Section {
  heading: string;
  tone: "plain" | "warning" | "small";
  blocks: Block[];
}

/** What the Markdown and HTML exports share, so that they cannot differ in content. */
export interface PlanDocument {
  title: string;
  mark: string | null;
  sections: Section[];
}
