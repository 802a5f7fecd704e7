from first import MODEL
