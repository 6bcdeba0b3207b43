import type { Branding } from "@tripmate/contracts";
import { COLOUR_FAULT, paletteOf, readColour } from "@tripmate/travel/render/colours";
import { useId, useState } from "react";
import { useClient } from "../api/connection.tsx";
import { useTask } from "../api/use-task.ts";
import { ErrorNotice } from "../ui/notice.tsx";
import { PageHeader } from "../ui/page-header.tsx";
import { Loaded } from "../ui/states.tsx";
import { LogoField } from "./logo-field.tsx";
import { SAMPLE_PLAN } from "./sample-plan.ts";
import { TravellersSheet } from "./travellers-sheet.tsx";
import { useBranding } from "./use-branding.ts";

interface ColourFieldProps {
  typed: string;
  isFaulty: boolean;
  onChange: (typed: string) => void;
}

function ColourField({ typed, isFaulty, onChange }: ColourFieldProps) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>Colour</label>
      <div className="colour-field">
        <input
          id={id}
          autoComplete="off"
          value={typed}
          aria-invalid={isFaulty}
          aria-describedby={`${id}-note`}
          onChange={({ target }) => onChange(target.value)}
        />
        <input
          type="color"
          aria-label="Pick a colour"
          value={paletteOf(readColour(typed)).brand}
          onChange={({ target }) => onChange(target.value)}
        />
      </div>
      <p id={`${id}-note`} className={isFaulty ? "field-error" : "field-hint"}>
        {isFaulty
          ? `That ${COLOUR_FAULT}.`
          : "Such as #0b6873 or teal. Text takes the nearest shade that can be read."}
      </p>
    </div>
  );
}

function BrandingEditor({ saved, reload }: { saved: Branding; reload: () => Promise<unknown> }) {
  const client = useClient();
  const task = useTask();
  const [typed, setTyped] = useState({ name: saved.name ?? "", colour: saved.colour ?? "" });
  const [hasTried, setHasTried] = useState(false);
  const shown = { name: typed.name.trim() || null, colour: readColour(typed.colour) };
  const isFaulty = typed.colour.trim() !== "" && shown.colour === null;
  const isSaved = !isFaulty && shown.name === saved.name && shown.colour === saved.colour;

  function save() {
    setHasTried(true);
    if (!isFaulty) task.start(() => client.call("setBranding", { body: shown }).then(reload));
  }

  return (
    <div className="branding">
      <form
        className="card"
        onSubmit={(event) => {
          event.preventDefault();
          save();
        }}
      >
        <label className="field">
          Name
          <input
            dir="auto"
            autoComplete="organization"
            value={typed.name}
            onChange={({ target }) => setTyped({ ...typed, name: target.value })}
          />
        </label>
        <ColourField
          typed={typed.colour}
          isFaulty={hasTried && isFaulty}
          onChange={(colour) => setTyped({ ...typed, colour })}
        />
        <LogoField logo={saved.logo} reload={reload} />
        <ErrorNotice error={task.error} />
        <footer>
          <button className="button primary" aria-busy={task.busy}>
            Save
          </button>
          <p className="muted" role="status">
            {isSaved ? hasTried && "Saved." : "Not saved yet."}
          </p>
        </footer>
      </form>
      <figure>
        <figcaption className="eyebrow">Preview, with a sample plan</figcaption>
        <TravellersSheet plan={SAMPLE_PLAN} branding={{ ...shown, logo: saved.logo }} />
      </figure>
    </div>
  );
}

export function BrandingPage() {
  const resource = useBranding();
  return (
    <>
      <PageHeader title="Branding" eyebrow="On the plans that travellers get" />
      <Loaded resource={resource}>
        {(saved) => <BrandingEditor saved={saved} reload={() => resource.mutate()} />}
      </Loaded>
    </>
  );
}
