import { create } from "zustand";
import type { Ambiguity, ImportSettings } from "../../formats/settings";
import type { GivenFile } from "../../project/loader";

/** Files that wait for the user to say how they are to be read. */
export interface Question {
  message: string;
  /** Absent where the file was refused, and the user wants to name its format. */
  doubt?: Ambiguity;
  files: GivenFile[];
  settings: ImportSettings;
}

export const useQuestions = create<{ questions: Question[] }>(() => ({ questions: [] }));

const topicOf = ({ doubt }: Question) =>
  JSON.stringify([doubt?.about, doubt?.field, doubt?.preview.names]);

/** Parts with the same columns and the same doubt are asked about once. */
export function ask(question: Question): void {
  useQuestions.setState(({ questions }) => {
    const twin = question.doubt && questions.find((each) => topicOf(each) === topicOf(question));
    if (!twin) return { questions: [...questions, question] };
    const both = { ...twin, files: [...twin.files, ...question.files] };
    return { questions: questions.map((each) => (each === twin ? both : each)) };
  });
}

export function answerQuestion(question: Question): void {
  useQuestions.setState(({ questions }) => ({
    questions: questions.filter((each) => each !== question),
  }));
}
