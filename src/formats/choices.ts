import { READERS } from "./formats";
import { LAYOUTS } from "./layouts/layouts";

/** What a user can say that a file is. */
export const FORMAT_CHOICES = [...READERS, ...LAYOUTS].map(({ id, title }) => ({ id, title }));
