import type { ReactNode } from "react";
import { Button, Dialog, Heading, Modal, ModalOverlay } from "react-aria-components";

interface Props {
  title: string;
  /** A workplace, which a stray click beside it must not close. */
  wide?: boolean;
  onClose: () => void;
  children: ReactNode;
}

export function Sheet({ title, wide, onClose, children }: Props) {
  return (
    <ModalOverlay className="backdrop" isOpen isDismissable={!wide} onOpenChange={onClose}>
      <Modal className={wide ? "sheet wide" : "sheet"}>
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
