import { create } from "zustand";
import type { Ambiguity, ImportSettings } from "../../formats/settings";
import type { GivenFile } from "../../project/loader";

/** Files that wait for the user to say how they are to be read. */
export interface Question {
  message: string;
  /** Absent if the file was refused and the user wants to choose its format. */
  ambiguity?: Ambiguity;
  /** The files were refused as too large, and the user wants a slice of them. */
  isTooLarge?: boolean;
  files: GivenFile[];
  settings: ImportSettings;
}

export const useQuestions = create<{ questions: Question[] }>(() => ({ questions: [] }));

const topicOf = ({ ambiguity }: Question) =>
  JSON.stringify([ambiguity?.about, ambiguity?.field, ambiguity?.preview.names]);

/** Files with the same columns and the same ambiguity share one question. */
export function ask(question: Question): void {
  useQuestions.setState(({ questions }) => {
    const duplicate =
      question.ambiguity && questions.find((each) => topicOf(each) === topicOf(question));
    if (!duplicate) return { questions: [...questions, question] };
    const both = { ...duplicate, files: [...duplicate.files, ...question.files] };
    return { questions: questions.map((each) => (each === duplicate ? both : each)) };
  });
}

export function removeQuestion(question: Question): void {
  useQuestions.setState(({ questions }) => ({
    questions: questions.filter((each) => each !== question),
  }));
}
