import { TripMateClient } from "@tripmate/client/client";
import { createContext, use, useMemo, type ReactNode } from "react";
import { SWRConfig } from "swr";
import { isRefusal, statusOf } from "./errors.ts";

interface ConnectionProps {
  /** The gateway's base URL, with its trailing slash. */
  url: string;
  apiKey?: string | undefined;
  token?: string | undefined;
  /** Called when the server no longer knows the key. */
  onRefused?: () => void;
  children: ReactNode;
}

const ConnectionContext = createContext<{ client: TripMateClient; url: string } | null>(null);

/** Gives its children a client, and a cache that is dropped when the credentials change. */
export function Connection({ url, apiKey, token, onRefused, children }: ConnectionProps) {
  const connection = useMemo(
    () => ({ url, client: new TripMateClient({ url, apiKey, token }) }),
    [url, apiKey, token],
  );
  return (
    <ConnectionContext value={connection} key={apiKey ?? token}>
      <SWRConfig
        value={{
          provider: () => new Map(),
          dedupingInterval: 0,
          shouldRetryOnError: (error) => !isRefusal(error),
          onError(error) {
            if (statusOf(error) === 401) onRefused?.();
          },
        }}
      >
        {children}
      </SWRConfig>
    </ConnectionContext>
  );
}

export function useConnection() {
  const connection = use(ConnectionContext);
  if (!connection) throw new Error("This component needs a <Connection> around it");
  return connection;
}

export const useClient = () => useConnection().client;
