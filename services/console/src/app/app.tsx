import { useEffect, useState } from "react";
import useSWR from "swr";
import { Connection, useClient } from "../api/connection.tsx";
import { statusOf } from "../api/errors.ts";
import { Loaded } from "../ui/states.tsx";
import { MeContext } from "./me.ts";
import { Shell } from "./shell.tsx";
import { SignIn } from "./sign-in.tsx";
import { adoptLinkedKey, forgetKey, storedKey } from "./stored-key.ts";

function Session({ onEnd }: { onEnd: (refused: boolean) => void }) {
  const client = useClient();
  const me = useSWR("me", () => client.call("whoAmI"), { refreshInterval: 60_000 });
  const refused = statusOf(me.error) === 401;
  useEffect(() => {
    if (refused) onEnd(true);
  });
  if (!me.data) {
    return (
      <main className="page">
        <Loaded resource={me}>{() => null}</Loaded>
      </main>
    );
  }
  return (
    <MeContext value={me.data}>
      <Shell onSignOut={() => onEnd(false)} />
    </MeContext>
  );
}

export function App() {
  const [apiKey, setApiKey] = useState(storedKey);
  const [refused, setRefused] = useState(false);
  const url = new URL(".", location.href).href;

  // A signed-in link opened in a tab that already shows the console loads no new page.
  useEffect(() => {
    const adopt = () => {
      adoptLinkedKey();
      setApiKey(storedKey());
    };
    addEventListener("hashchange", adopt);
    return () => removeEventListener("hashchange", adopt);
  }, []);

  function endSession(wasRefused: boolean) {
    forgetKey();
    setApiKey(null);
    setRefused(wasRefused);
  }

  if (!apiKey) return <SignIn url={url} refused={refused} onSignIn={setApiKey} />;
  return (
    <Connection url={url} apiKey={apiKey}>
      <Session onEnd={endSession} />
    </Connection>
  );
}
