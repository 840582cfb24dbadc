import { z } from "zod";

// Otherwise zod tries `new Function`, which the page's security policy forbids.
z.config({ jitless: true });

export { z };
