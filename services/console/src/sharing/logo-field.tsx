import { LOGO_LIMITS, type Logo } from "@tripmate/contracts";
import { useId } from "react";
import { useClient } from "../api/connection.tsx";
import { useTask } from "../api/use-task.ts";
import { ErrorNotice } from "../ui/notice.tsx";

const LIMIT = `${LOGO_LIMITS.bytes / 2 ** 20} MB`;

/** A logo is saved as soon as it is chosen, since only the gateway can say that it is one. */
export function LogoField({ logo, reload }: { logo: Logo | null; reload: () => Promise<unknown> }) {
  const client = useClient();
  const task = useTask();
  const hint = useId();

  async function upload(file: File) {
    if (file.size > LOGO_LIMITS.bytes) {
      throw new Error(`${file.name} is over the limit of ${LIMIT}.`);
    }
    await client.call("setLogo", { body: file });
    await reload();
  }

  return (
    <div className="field">
      <label className="field">
        Logo
        <input
          type="file"
          accept="image/png,image/jpeg,image/gif,image/webp"
          aria-describedby={hint}
          onChange={({ target }) => {
            const [file] = target.files ?? [];
            if (file) task.start(() => upload(file).finally(() => (target.value = "")));
          }}
        />
      </label>
      <p id={hint} className="field-hint">
        PNG, JPEG, GIF or WebP, up to {LIMIT}. It is shown on white, and saved at once.
      </p>
      {logo && (
        <button
          type="button"
          className="text-button"
          onClick={() => task.start(() => client.call("removeLogo").then(reload))}
        >
          Remove the logo
        </button>
      )}
      <ErrorNotice error={task.error} />
    </div>
  );
}
