import { dismiss, groupByKind, type Notice } from "../state/notices";

/** Shows the first notice of a group, and the others in a collapsed list. */
export function NoticeGroup({ notices: [first, ...others] }: { notices: Notice[] }) {
  return (
    <div className="alike">
      <Message {...first} />
      {others.length > 0 && (
        <details>
          <summary>and {others.length} more</summary>
          {others.map((notice) => (
            <Message key={notice.message} {...notice} />
          ))}
        </details>
      )}
    </div>
  );
}

function Message({ message, remedy }: Notice) {
  return (
    <p>
      {message}{" "}
      {remedy && (
        <button
          type="button"
          className="link"
          onClick={() => {
            dismiss([message]);
            remedy.run();
          }}
        >
          {remedy.label}
        </button>
      )}
    </p>
  );
}

interface Props {
  messages: string[];
  className: string;
  role: "alert" | "note";
}

/** One message for each kind of warning. */
export function Warnings({ messages, ...attributes }: Props) {
  return groupByKind(messages.map((message) => ({ message }))).map((notices) => (
    <div key={notices[0].message} {...attributes}>
      <NoticeGroup notices={notices} />
    </div>
  ));
}
