import { useEffect, useState } from "react";
import useSWRImmutable from "swr/immutable";
import { useClient } from "../api/connection.tsx";

/** An artifact. It needs the key, which an `<img>` cannot send, so it is fetched into a blob. */
export function Picture({ id, alt }: { id: string; alt: string }) {
  const client = useClient();
  const [source, setSource] = useState<string>();
  const { data: blob, error } = useSWRImmutable<Blob, unknown>(["artifact", id], async () =>
    (await client.fetch("getArtifact", { params: { id } })).blob(),
  );
  useEffect(() => {
    if (!blob) return;
    const url = URL.createObjectURL(blob);
    setSource(url);
    return () => URL.revokeObjectURL(url);
  }, [blob]);

  if (source) return <img className="picture" src={source} alt={alt} />;
  return (
    <span className="picture absent">
      {error ? "This picture is not available." : "Loading the picture…"}
    </span>
  );
}
