import { Component, type ReactNode } from "react";
import { messageOf } from "../../trace/errors";

/** An error boundary: one component's error does not take down the page and the open work. */
export class Boundary extends Component<{ children: ReactNode }, { fault?: string }> {
  override state: { fault?: string } = {};

  static getDerivedStateFromError(error: unknown) {
    return { fault: messageOf(error) };
  }

  override render() {
    if (this.state.fault === undefined) return this.props.children;
    return (
      <p className="card message" role="alert">
        This part of the page could not be shown: {this.state.fault}{" "}
        <button
          type="button"
          className="button"
          onClick={() => this.setState({ fault: undefined })}
        >
          Try again
        </button>
      </p>
    );
  }
}
