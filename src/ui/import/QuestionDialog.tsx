import { counted } from "../../trace/format";
import { Sheet } from "../components/Sheet";
import { notify } from "../state/notices";
import { type Question, removeQuestion } from "../state/questions";
import { readWithAnswer } from "../state/rereading";
import { SettingsForm } from "./SettingsForm";

const PROMPTS = {
  columns:
    "Say which column is which. Jobs need one that is Submitted or Started; for anything else, choose a format.",
  units: "Choose the unit above that column.",
  dateOrder: "Choose the date order.",
  decimal: "Choose the decimal mark.",
  statuses: "Choose what each means.",
  format: "If you know its format, choose it.",
  slice: "Say which jobs or which columns to keep. The rest is passed over as it is read.",
};

export default function QuestionDialog({ question }: { question: Question }) {
  const { message, ambiguity, isTooLarge, files, settings } = question;
  const prompt = isTooLarge ? PROMPTS.slice : PROMPTS[ambiguity?.about ?? "format"];
  return (
    <Sheet title="How is this to be read?" size="broad" onClose={() => removeQuestion(question)}>
      <p>
        {message} <strong>{prompt}</strong>
        {files.length > 1 &&
          !isTooLarge &&
          ` The answer holds for ${counted(files.length, "file")} with these columns.`}
      </p>
      <SettingsForm
        key={message}
        settings={settings}
        preview={ambiguity?.preview}
        ambiguity={ambiguity}
        isTooLarge={isTooLarge}
        action="Open"
        onSubmit={(given) => readWithAnswer(question, given).catch(notify)}
      />
    </Sheet>
  );
}
