import { type FormEvent, useCallback, useState } from "react";
import type { Ambiguity, ImportSettings } from "../../formats/settings";
import { DEFAULT_STEP, importSettingsSchema } from "../../formats/settings-schema";
import { messageOf } from "../../trace/errors";
import { allOf } from "../../trace/expression/compose";
import { parseExpression } from "../../trace/expression/parse";
import type { DatasetKind, TablePreview } from "../../trace/trace";
import { session } from "../../workers/client";
import { Choice, TextBox } from "../components/controls";
import { useLatest } from "../state/use-latest";
import { ColumnChooser } from "./ColumnChooser";
import { StatusMeanings } from "./StatusMeanings";

const DATE_ORDERS = {
  "": "From the dates",
  dmy: "Day first: 25/03/2024",
  mdy: "Month first: 03/25/2024",
};
const DECIMALS = { "": "From the numbers", point: "Point: 1,234.5", comma: "Comma: 1.234,5" };
const ZONES = ["UTC", ...Intl.supportedValuesOf("timeZone")];

interface Props {
  settings: ImportSettings;
  preview?: TablePreview;
  /** The question to answer. When it is set, unrelated settings are hidden. */
  ambiguity?: Ambiguity;
  isTooLarge?: boolean;
  /** For an open dataset: its kind, and the values used where a setting is empty. */
  current?: { kind: DatasetKind; format: string; zone?: string; capacity: number | null };
  action: string;
  onSubmit: (settings: ImportSettings) => void;
}

/** The form for import settings. */
export function SettingsForm({
  settings,
  preview,
  ambiguity,
  isTooLarge,
  current,
  action,
  onSubmit,
}: Props) {
  const [draft, setDraft] = useState(settings);
  const [typed, setTyped] = useState({
    capacity: `${settings.capacity ?? ""}`,
    step: `${settings.step ?? ""}`,
    slice: allOf(settings.slice ?? []),
    keep: settings.keep?.join(", ") ?? "",
  });
  const [error, setError] = useState<string>();
  const { value: formats = [] } = useLatest(useCallback(() => session.formats(), []));
  const bind = <Key extends "format" | "zone" | "dateOrder" | "decimal">(key: Key) => ({
    value: draft[key] ?? "",
    onChange: (value: string) => setDraft({ ...draft, [key]: value || undefined }),
  });
  const bindTyped = (key: keyof typeof typed) => ({
    value: typed[key],
    onChange: (value: string) => setTyped({ ...typed, [key]: value }),
  });
  const showsSetting = (about: Ambiguity["about"] & keyof ImportSettings) =>
    ambiguity ? ambiguity.about === about || about in settings : preview !== undefined;
  const offersSlice = isTooLarge || current?.kind === "jobs" || settings.slice || settings.keep;
  const hasNoTimes =
    (current?.kind === "series" && !preview?.columns.time) ||
    (ambiguity && draft.format === "series");

  function submit(event: FormEvent) {
    event.preventDefault();
    const slice = typed.slice.trim();
    try {
      // A mistyped expression should not have to wait for a large file.
      if (slice) parseExpression(slice);
    } catch (error) {
      return setError(messageOf(error));
    }
    const numberIn = (text: string) =>
      text.trim() === "" ? undefined : Number(text.replace(/(?<=\d)[ ,](?=\d{3}\b)/g, ""));
    const { data, error } = importSettingsSchema.safeParse({
      ...draft,
      zone: draft.zone?.trim() || undefined,
      capacity: numberIn(typed.capacity),
      step: numberIn(typed.step),
      slice: slice ? [slice] : undefined,
      keep: typed.keep.match(/[^\s,]+/g) ?? undefined,
    });
    if (data) return onSubmit(data as ImportSettings);
    const [{ path, message }] = error.issues;
    setError(`The ${String(path[0])} cannot be used. ${message}.`);
  }

  const formatLabels = Object.fromEntries([
    ["", current?.format ?? "From the content"],
    ...formats.map(({ id, title }) => [id, title]),
  ]);
  const chooser = preview && (
    <ColumnChooser preview={preview} ambiguity={ambiguity} settings={draft} onChange={setDraft} />
  );
  const asksAboutStatuses =
    ambiguity?.about === "statuses" && draft.columns?.status === settings.columns?.status;
  const meanings = preview?.statuses && (
    <StatusMeanings
      words={preview.statuses}
      isAsked={asksAboutStatuses}
      settings={draft}
      onChange={setDraft}
    />
  );
  return (
    <form className="stack import" onSubmit={submit}>
      {!current && chooser}
      {!current && meanings}
      <div className="fields">
        <Choice
          label="Format"
          {...bind("format")}
          options={Object.keys(formatLabels)}
          labels={formatLabels}
        />
        {showsSetting("dateOrder") && (
          <Choice
            label="Date order"
            {...bind("dateOrder")}
            options={Object.keys(DATE_ORDERS)}
            labels={DATE_ORDERS}
          />
        )}
        {showsSetting("decimal") && (
          <Choice
            label="Decimal mark"
            {...bind("decimal")}
            options={Object.keys(DECIMALS)}
            labels={DECIMALS}
          />
        )}
        {(!current || current.zone) && (
          <TextBox
            label="Time zone"
            {...bind("zone")}
            placeholder={current?.zone ?? "UTC"}
            suggestions={ZONES}
          />
        )}
        {current?.kind === "jobs" && (
          <TextBox
            label="Capacity, in processors"
            {...bindTyped("capacity")}
            placeholder={`${current.capacity ?? "Unknown"}`}
          />
        )}
        {hasNoTimes && (
          <TextBox
            label="Step, in seconds"
            {...bindTyped("step")}
            placeholder={`${DEFAULT_STEP}`}
          />
        )}
        {offersSlice && (
          <>
            <TextBox
              label="Only the jobs where"
              {...bindTyped("slice")}
              placeholder="submit >= 2024-01-01"
              wide
            />
            <TextBox label="Only these columns" {...bindTyped("keep")} placeholder="All" />
          </>
        )}
        <button type="submit" className="button primary">
          {action}
        </button>
      </div>
      {error && (
        <p className="warning" role="alert">
          {error}
        </p>
      )}
      {current && chooser}
      {current && meanings}
    </form>
  );
}
