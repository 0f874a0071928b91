/** Greek, Hebrew, Hindi and Thai. The script tag loads these words only for a page that may need them. */
export const WORDS = {
  search: ['αναζήτηση|חיפוש|חפש|ค้นหา|खोज*'],
  next: ['επόμεν*|הבא|ถัดไป'],
  previous: ['προηγούμεν*|הקודם|ก่อนหน้า'],
  signOut: ['αποσύνδεση'],
  destroy: ['διαγραφή'],
};
