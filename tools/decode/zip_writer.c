#include "tools/decode/zip_writer.h"

#include <isa-l/crc.h>
#include <string.h>

enum {
    MEMBER_HEAD = 0x04034b50,
    MEMBER_TAIL = 0x08074b50,
    DIRECTORY_ENTRY = 0x02014b50,
    ZIP64_END = 0x06064b50,
    ZIP64_LOCATOR = 0x07064b50,
    ARCHIVE_END = 0x06054b50,

    ZIP64_VERSION = 45,
    ZIP64_FIELD = 1,
    ZIP64_END_BYTES = 44, /* after its signature and this number */
    SIZES_FOLLOW = 1 << 3,
    STORED = 0,
    FIRST_OF_JANUARY_1980 = 1 << 5 | 1, /* a fixed date, so that equal input gives equal bytes */
};

#define SEE_ZIP64 UINT32_MAX

static void put(struct buffer *record, size_t bytes, uint64_t value) {
    buffer_append(record, &value, bytes);
}

static void emit(struct zip *zip, struct buffer *record) {
    output_write(zip->output, record->data, record->size);
    zip->offset += record->size;
    buffer_free(record);
}

/* The fields that a member's head and its directory entry share. */
static void put_description(struct buffer *record, const struct zip *zip, size_t zip64_numbers) {
    put(record, 2, ZIP64_VERSION);
    put(record, 2, SIZES_FOLLOW);
    put(record, 2, STORED);
    put(record, 2, 0); /* midnight */
    put(record, 2, FIRST_OF_JANUARY_1980);
    put(record, 4, zip->crc);
    put(record, 4, SEE_ZIP64); /* the size, packed */
    put(record, 4, SEE_ZIP64); /* and unpacked */
    put(record, 2, strlen(zip->name));
    put(record, 2, 4 + 8 * zip64_numbers);
}

static void put_name_and_sizes(struct buffer *record, const struct zip *zip, size_t zip64_numbers) {
    buffer_append(record, zip->name, strlen(zip->name));
    put(record, 2, ZIP64_FIELD);
    put(record, 2, 8 * zip64_numbers);
    put(record, 8, zip->size);
    put(record, 8, zip->size);
}

void zip_begin_member(struct zip *zip, const char *name) {
    zip->name = name;
    zip->head_offset = zip->offset;
    zip->size = zip->crc = 0;

    struct buffer head = {0};
    put(&head, 4, MEMBER_HEAD);
    put_description(&head, zip, 2);
    put_name_and_sizes(&head, zip, 2);
    emit(zip, &head);
}

static void account(struct zip *zip, const void *bytes, size_t size) {
    zip->crc = crc32_gzip_refl(zip->crc, bytes, size);
    zip->size += size;
    zip->offset += size;
}

void zip_write(struct zip *zip, const void *bytes, size_t size) {
    account(zip, bytes, size);
    output_write(zip->output, bytes, size);
}

void zip_send(struct zip *zip, struct buffer *bytes) {
    account(zip, bytes->data, bytes->size);
    output_send(zip->output, bytes);
}

void zip_end_member(struct zip *zip) {
    struct buffer tail = {0};
    put(&tail, 4, MEMBER_TAIL);
    put(&tail, 4, zip->crc);
    put(&tail, 8, zip->size);
    put(&tail, 8, zip->size);
    emit(zip, &tail);

    struct buffer *entry = &zip->directory;
    put(entry, 4, DIRECTORY_ENTRY);
    put(entry, 2, ZIP64_VERSION);
    put_description(entry, zip, 3);
    put(entry, 2, 0);         /* no comment */
    put(entry, 2, 0);         /* the first disk */
    put(entry, 6, 0);         /* no attributes */
    put(entry, 4, SEE_ZIP64); /* the head's offset */
    put_name_and_sizes(entry, zip, 3);
    put(entry, 8, zip->head_offset);
    zip->member_count++;
}

void zip_finish(struct zip *zip) {
    uint64_t start = zip->offset, size = zip->directory.size;
    emit(zip, &zip->directory);

    struct buffer end = {0};
    put(&end, 4, ZIP64_END);
    put(&end, 8, ZIP64_END_BYTES);
    put(&end, 2, ZIP64_VERSION);     /* made by */
    put(&end, 2, ZIP64_VERSION);     /* needed */
    put(&end, 8, 0);                 /* this disk, and the directory's */
    put(&end, 8, zip->member_count); /* on this disk */
    put(&end, 8, zip->member_count); /* on all */
    put(&end, 8, size);
    put(&end, 8, start);

    put(&end, 4, ZIP64_LOCATOR);
    put(&end, 4, 0); /* the disk of that record */
    put(&end, 8, start + size);
    put(&end, 4, 1); /* disks */

    put(&end, 4, ARCHIVE_END);
    put(&end, 4, 0); /* this disk, and the directory's */
    put(&end, 2, zip->member_count);
    put(&end, 2, zip->member_count);
    put(&end, 4, size);
    put(&end, 4, SEE_ZIP64); /* the directory's offset */
    put(&end, 2, 0);         /* no comment */
    emit(zip, &end);
}
