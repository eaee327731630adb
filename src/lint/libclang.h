/* The part of libclang's stable C interface that the lint uses.
 *
 * The library is loaded when it is needed, from beside the Clang that compiles the program. So the
 * lint reads C as that compiler does, and neither the build nor other commands depend on it. */
#ifndef SIMT_LINT_LIBCLANG_H
#define SIMT_LINT_LIBCLANG_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const void *data;
    unsigned flags;
} CXString;

typedef struct {
    const void *pointers[2];
    unsigned offset;
} CXSourceLocation;

typedef struct {
    const void *pointers[2];
    unsigned begin, end;
} CXSourceRange;

typedef struct {
    int kind, extra;
    const void *data[3];
} CXCursor;

typedef struct {
    int kind;
    void *data[2];
} CXType;

typedef struct {
    unsigned numbers[4];
    void *data;
} CXToken;

typedef struct {
    const char *path, *contents;
    unsigned long length;
} CXUnsavedFile;

typedef struct CXIndexImpl *CXIndex;
typedef struct CXTranslationUnitImpl *CXTranslationUnit;
typedef struct CXFileImpl *CXFile;
typedef struct CXDiagnosticImpl *CXDiagnostic;
typedef struct CXEvalResultImpl *CXEvalResult;
typedef int CXCursorVisitor(CXCursor cursor, CXCursor parent, void *context);

enum {
    CXCursor_FunctionDecl = 8,
    CXCursor_VarDecl = 9,
    CXCursor_ParmDecl = 10,
    CXCursor_UnexposedExpr = 100, /* Implicit conversions, among others. */
    CXCursor_DeclRefExpr = 101,
    CXCursor_MemberRefExpr = 102,
    CXCursor_CallExpr = 103,
    CXCursor_ParenExpr = 111,
    CXCursor_UnaryOperator = 112,
    CXCursor_ArraySubscriptExpr = 113,
    CXCursor_BinaryOperator = 114,
    CXCursor_CompoundAssignOperator = 115,
    CXCursor_CStyleCastExpr = 117,
    CXCursor_InitListExpr = 119,
    CXCursor_UnaryExpr = 136, /* sizeof and _Alignof. */
    CXCursor_LabelStmt = 201,
    CXCursor_CompoundStmt = 202,
    CXCursor_CaseStmt = 203,
    CXCursor_DefaultStmt = 204,
    CXCursor_IfStmt = 205,
    CXCursor_SwitchStmt = 206,
    CXCursor_WhileStmt = 207,
    CXCursor_DoStmt = 208,
    CXCursor_ForStmt = 209,
    CXCursor_GotoStmt = 210,
    CXCursor_ContinueStmt = 212,
    CXCursor_BreakStmt = 213,
    CXCursor_ReturnStmt = 214,
    CXCursor_DeclStmt = 231,

    CXType_Void = 2,
    CXType_Bool = 3,
    CXType_UInt = 9,
    CXType_ULong = 10,
    CXType_ULongLong = 11,
    CXType_Float = 21,
    CXType_Double = 22,
    CXType_Pointer = 101,
    CXType_Record = 105,
    CXType_ConstantArray = 112,
    CXType_Vector = 113,
    CXType_IncompleteArray = 114,
    CXType_VariableArray = 115,
    CXType_ExtVector = 176, /* Of a scalar shifted by lanes. */

    CXChildVisit_Continue = 1,
    CXToken_Comment = 4,
    CXDiagnostic_Error = 3,
    CXDiagnostic_DisplaySourceLocation = 1,
    CXEval_Int = 1,
    CXEval_Float = 2,
};

/* X(result, name without "clang_", parameters) */
#define LIBCLANG_FUNCTIONS(X)                                                                  \
    X(CXIndex, createIndex, (int, int))                                                        \
    X(void, disposeIndex, (CXIndex))                                                           \
    X(CXTranslationUnit, parseTranslationUnit,                                                 \
      (CXIndex, const char *, const char *const *, int, CXUnsavedFile *, unsigned, unsigned))  \
    X(void, disposeTranslationUnit, (CXTranslationUnit))                                       \
    X(unsigned, getNumDiagnostics, (CXTranslationUnit))                                        \
    X(CXDiagnostic, getDiagnostic, (CXTranslationUnit, unsigned))                              \
    X(int, getDiagnosticSeverity, (CXDiagnostic))                                              \
    X(CXString, getDiagnosticSpelling, (CXDiagnostic))                                         \
    X(CXSourceLocation, getDiagnosticLocation, (CXDiagnostic))                                 \
    X(CXString, formatDiagnostic, (CXDiagnostic, unsigned))                                    \
    X(void, disposeDiagnostic, (CXDiagnostic))                                                 \
    X(const char *, getCString, (CXString))                                                    \
    X(void, disposeString, (CXString))                                                         \
    X(CXCursor, getTranslationUnitCursor, (CXTranslationUnit))                                 \
    X(unsigned, visitChildren, (CXCursor, CXCursorVisitor *, void *))                          \
    X(unsigned, equalCursors, (CXCursor, CXCursor))                                            \
    X(unsigned, isExpression, (int))                                                           \
    X(CXString, getCursorSpelling, (CXCursor))                                                 \
    X(CXCursor, getCursorReferenced, (CXCursor))                                               \
    X(CXCursor, getCanonicalCursor, (CXCursor))                                                \
    X(int, Cursor_hasVarDeclGlobalStorage, (CXCursor))                                         \
    X(CXType, getCursorType, (CXCursor))                                                       \
    X(CXType, getCanonicalType, (CXType))                                                      \
    X(CXType, getElementType, (CXType))                                                        \
    X(CXType, getPointeeType, (CXType))                                                        \
    X(long long, getNumElements, (CXType))                                                     \
    X(unsigned, Type_visitFields, (CXType, int (*)(CXCursor, void *), void *))                 \
    X(long long, Type_getSizeOf, (CXType))                                                     \
    X(CXSourceRange, getCursorExtent, (CXCursor))                                              \
    X(CXSourceLocation, getRangeStart, (CXSourceRange))                                        \
    X(CXSourceRange, getRange, (CXSourceLocation, CXSourceLocation))                           \
    X(CXSourceLocation, getLocationForOffset, (CXTranslationUnit, CXFile, unsigned))           \
    X(void, getFileLocation, (CXSourceLocation, CXFile *, unsigned *, unsigned *, unsigned *)) \
    X(int, Location_isInSystemHeader, (CXSourceLocation))                                      \
    X(CXString, getFileName, (CXFile))                                                         \
    X(void, tokenize, (CXTranslationUnit, CXSourceRange, CXToken **, unsigned *))              \
    X(void, disposeTokens, (CXTranslationUnit, CXToken *, unsigned))                           \
    X(int, getTokenKind, (CXToken))                                                            \
    X(CXString, getTokenSpelling, (CXTranslationUnit, CXToken))                                \
    X(CXSourceLocation, getTokenLocation, (CXTranslationUnit, CXToken))                        \
    X(CXEvalResult, Cursor_Evaluate, (CXCursor))                                               \
    X(int, EvalResult_getKind, (CXEvalResult))                                                 \
    X(long long, EvalResult_getAsLongLong, (CXEvalResult))                                     \
    X(double, EvalResult_getAsDouble, (CXEvalResult))                                          \
    X(void, EvalResult_dispose, (CXEvalResult))

#define LIBCLANG_MEMBER(result, name, parameters) result(*name) parameters;
extern struct libclang {
    LIBCLANG_FUNCTIONS(LIBCLANG_MEMBER)
} clang;

/* Fills in `clang` from the installation whose `clang -print-resource-dir` is given. */
bool libclang_load(const char *resource_folder);

#endif
