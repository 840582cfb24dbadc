import { counted } from "../../trace/format";
import { Sheet } from "../components/Sheet";
import { notify } from "../state/notices";
import { answerQuestion, type Question } from "../state/questions";
import { answer } from "../state/rereading";
import { SettingsForm } from "./SettingsForm";

const PROMPTS = {
  columns:
    "Say which column is which. Jobs need one that is Submitted or Started; for anything else, choose a format.",
  units: "Choose the unit above that column.",
  dateOrder: "Choose the date order.",
  decimal: "Choose the decimal mark.",
  statuses: "Choose what each means.",
};

export default function QuestionDialog({ question }: { question: Question }) {
  const { message, doubt, files, settings } = question;
  return (
    <Sheet title="How is this to be read?" size="broad" onClose={() => answerQuestion(question)}>
      <p>
        {message}{" "}
        <strong>{doubt ? PROMPTS[doubt.about] : "If you know its format, choose it."}</strong>
        {files.length > 1 &&
          ` The answer holds for ${counted(files.length, "file")} with these columns.`}
      </p>
      <SettingsForm
        key={message}
        settings={settings}
        preview={doubt?.preview}
        doubt={doubt}
        action="Open"
        onSubmit={(given) => answer(question, given).catch(notify)}
      />
    </Sheet>
  );
}
