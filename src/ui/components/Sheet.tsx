import type { ReactNode } from "react";
import { Button, Dialog, Heading, Modal, ModalOverlay } from "react-aria-components";

interface Props {
  title: string;
  /** A `wide` sheet holds work in progress, so a click outside does not close it. */
  size?: "broad" | "wide";
  onClose: () => void;
  children: ReactNode;
}

export function Sheet({ title, size, onClose, children }: Props) {
  return (
    <ModalOverlay
      className="backdrop"
      isOpen
      isDismissable={size !== "wide"}
      onOpenChange={onClose}
    >
      <Modal className={`sheet ${size ?? ""}`}>
        <Dialog className="stack">
          <div className="row">
            <Heading slot="title">{title}</Heading>
            <Button className="button end" slot="close">
              Close
            </Button>
          </div>
          {children}
        </Dialog>
      </Modal>
    </ModalOverlay>
  );
}
