#include "runtime/division.h"

#ifdef __x86_64__

#include "runtime/platform_signal.h"

#include <string.h>

enum {
    OPERAND_SIZE_PREFIX = 0x66,
    REX = 0x40,
    REX_W = 8,
    REX_X = 2,
    REX_B = 1,
    BYTE_OPCODE = 0xf6,
    WORD_OPCODE = 0xf7,
    DIV = 6,
    IDIV = 7,
    REGISTER_MODE = 3,
};

typedef struct decoder {
    const void *context;
    const uint8_t *next;
    int rex;
    int operand_bytes;
    bool address_is_plain; /* No prefix changes how an address is formed. */
} decoder;

/* The ModR/M and SIB bytes have the same three fields. */
typedef struct fields {
    int high, middle, low;
} fields;

static fields read_fields(decoder *code)
{
    int byte = *code->next++;
    return (fields){byte >> 6, byte >> 3 & 7, byte & 7};
}

static uint64_t read_register(const decoder *code, int field, int rex_bit)
{
    return *simt_signal_register(code->context, field + (code->rex & rex_bit ? 8 : 0));
}

static uint64_t read_displacement(decoder *code, int bytes)
{
    int32_t value = 0;
    memcpy(&value, code->next, (size_t)bytes);
    code->next += bytes;
    return (uint64_t)(bytes == 1 ? (int8_t)value : value);
}

static void read_prefixes(decoder *code)
{
    /* Assemblers pad with the first four. The rest select a segment or 32-bit addresses. */
    static const uint8_t others[] = {0x26, 0x2e, 0x36, 0x3e, 0x64, 0x65, 0x67};
    for (;; code->next++) {
        const uint8_t *other = memchr(others, *code->next, sizeof others);
        if (*code->next == OPERAND_SIZE_PREFIX)
            code->operand_bytes = 2;
        else if (!other)
            break;
        else if (other - others >= 4)
            code->address_is_plain = false;
    }
    if ((*code->next & 0xf0) == REX)
        code->rex = *code->next++;
    if (code->rex & REX_W)
        code->operand_bytes = 8;
}

static uint64_t read_address(decoder *code, fields mode)
{
    uint64_t address = 0;
    int base = mode.low;
    bool has_index_byte = base == SIMT_RSP;
    if (has_index_byte) {
        fields index = read_fields(code);
        base = index.low;
        if (index.middle != SIMT_RSP || (code->rex & REX_X))
            address = read_register(code, index.middle, REX_X) << index.high;
    }
    if (mode.high == 0 && base == SIMT_RBP) {
        address += read_displacement(code, 4);
        return has_index_byte ? address : address + (uintptr_t)code->next;
    }
    address += read_register(code, base, REX_B);
    return address + read_displacement(code, mode.high == 2 ? 4 : mode.high);
}

static uint64_t read_divisor(decoder *code, fields mode)
{
    uint64_t divisor = 0;
    if (mode.high != REGISTER_MODE) {
        uint64_t address = read_address(code, mode);
        if (code->address_is_plain) /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
            memcpy(&divisor, (const void *)address, (size_t)code->operand_bytes);
    } else if (code->operand_bytes == 1 && !code->rex && mode.low >= 4) {
        divisor = read_register(code, mode.low - 4, 0) >> 8; /* AH, CH, DH or BH */
    } else {
        divisor = read_register(code, mode.low, REX_B);
    }
    return divisor;
}

static void write_result(uint64_t *target, uint64_t value, int bytes)
{
    /* Writing 32 bits clears the rest of a register, and writing fewer does not. */
    if (bytes == 4)
        *target = 0;
    memcpy(target, &value, (size_t)bytes);
}

bool simt_division_complete(void *signal_context)
{
    uint64_t *instruction = simt_signal_register(signal_context, SIMT_RIP);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    decoder code = {signal_context, (const uint8_t *)*instruction, 0, 4, true};
    read_prefixes(&code);
    int opcode = *code.next++;
    if (opcode != BYTE_OPCODE && opcode != WORD_OPCODE)
        return false;
    if (opcode == BYTE_OPCODE)
        code.operand_bytes = 1;
    fields mode = read_fields(&code);
    if (mode.middle != DIV && mode.middle != IDIV)
        return false;

    uint64_t all_ones = UINT64_MAX >> (64 - 8 * code.operand_bytes);
    bool by_zero = (read_divisor(&code, mode) & all_ones) == 0;
    uint64_t *rax = simt_signal_register(signal_context, SIMT_RAX);
    uint64_t quotient = by_zero ? all_ones : *rax & all_ones;
    uint64_t remainder = by_zero ? all_ones : 0;
    if (code.operand_bytes == 1) {
        write_result(rax, remainder << 8 | quotient, 2);
    } else {
        write_result(rax, quotient, code.operand_bytes);
        write_result(simt_signal_register(signal_context, SIMT_RDX), remainder, code.operand_bytes);
    }
    *instruction = (uintptr_t)code.next;
    return true;
}

#else

/* Arm's division does not trap. */
bool simt_division_complete(void *signal_context)
{
    (void)signal_context;
    return false;
}

#endif
