/** Every list of this length of whole numbers below `options`. */
export const choices = (length, options) =>
  Array.from({ length: options ** length }, (_, code) =>
    Array.from({ length }, (_, place) => Math.floor(code / options ** place) % options),
  );
