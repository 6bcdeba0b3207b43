import "./no-eval.ts";
import "./styles/shared.css";
import "./styles/app.css";
import { SIGN_IN_OUTCOME } from "./api/provider-trip.ts";
import { App } from "./app/app.tsx";
import { forgetKey, storedKey, takeLinkedKey } from "./app/stored-key.ts";
import { mount } from "./ui/mount.tsx";

// A key would be used in place of the session that has just begun.
if (SIGN_IN_OUTCOME === "ok") forgetKey(storedKey() ?? "");
mount(<App linkedKey={takeLinkedKey()} />);
