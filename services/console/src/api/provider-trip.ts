// The way to the sign-in provider and back. The fragment, which may hold a token, waits in this tab.

/** Undefined unless the fleet has a provider. */
export const SIGN_IN_URL = document.querySelector<HTMLMetaElement>(
  "meta[name=tripmate-sign-in]",
)?.content;

const review = /\/review\/(\w+)$/.exec(location.pathname)?.[1] ?? "";
const KEPT_FRAGMENT = `tripmate.return.${review}`;

/** With `afresh`, the provider asks who it is even if it knows. */
export function leaveForSignIn({ afresh = false } = {}): void {
  sessionStorage.setItem(KEPT_FRAGMENT, location.hash);
  location.assign(`${SIGN_IN_URL ?? ""}?review=${review}${afresh ? "&afresh" : ""}`);
}

function comeBack(): string | null {
  const outcome = new URLSearchParams(location.search).get("sign_in");
  if (!outcome) return null;
  const fragment = sessionStorage.getItem(KEPT_FRAGMENT);
  sessionStorage.removeItem(KEPT_FRAGMENT);
  history.replaceState(null, "", location.pathname + (fragment ?? location.hash));
  // Anybody can write such an address, so only the tab that left believes in a success.
  return outcome === "ok" && fragment === null ? null : outcome;
}

/** "ok" or a failure, if the page was loaded on the way back. Its address is then as it was left. */
export const SIGN_IN_OUTCOME = comeBack();
