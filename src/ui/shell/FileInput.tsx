import { openSources } from "../state/opening";

const ID = "files";

export function chooseFiles(): void {
  document.getElementById(ID)?.click();
}

export function FileInput() {
  return (
    <input
      id={ID}
      type="file"
      multiple
      hidden
      onChange={({ target }) => {
        void openSources([...(target.files ?? [])]);
        // Otherwise choosing the same file again would do nothing.
        target.value = "";
      }}
    />
  );
}
