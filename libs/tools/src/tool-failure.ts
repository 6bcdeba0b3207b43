/** Our own words for each way that a source fails. What a source says reaches only the log. */
const REASONS = {
  timeout: "it did not answer in time",
  unreachable: "it could not be reached",
  not_started: "its server could not be started",
  bad_key: "it refused the API key",
  not_in_plan: "the API key's plan does not include this search",
  rate_limited: "its rate limit was reached",
  quota_spent: "its quota is spent",
  no_such_tool: "its server does not offer the tool",
  invalid_input: "the question did not fit the tool",
  unreadable: "its reply could not be read",
  too_large: "its reply was too large",
  error: "it reported an error",
} as const;

export type FailureKind = keyof typeof REASONS;

export function isFailureKind(text: string): text is FailureKind {
  return Object.hasOwn(REASONS, text);
}

/** `reason` is fit for a prompt or an API's error. `message` adds the source's words, for the log. */
export class ToolFailure extends Error {
  override readonly name = "ToolFailure";
  readonly kind: FailureKind;
  readonly reason: string;

  constructor(kind: FailureKind, detail?: string) {
    super(detail ? `${REASONS[kind]}: ${detail}` : REASONS[kind]);
    this.kind = kind;
    this.reason = REASONS[kind];
  }
}

export function kindOfHttpStatus(status: number | undefined): FailureKind {
  switch (status) {
    case 401:
    case 403:
      return "bad_key";
    case 429:
      return "rate_limited";
    case 432: // Tavily's plan limit
    case 433: // and its pay-as-you-go limit
      return "quota_spent";
    default:
      return "error";
  }
}
