<c:chartSpace xmlns:c="http://schemas.openxmlformats.org/drawingml/2006/chart" {{namespaces}}>
<c:roundedCorners val="0"/>
<c:chart>
  <c:title><c:tx><c:rich><a:bodyPr/><a:p><a:r><a:rPr lang="en-US" sz="1800" b="1"><a:solidFill><a:schemeClr val="tx1"/></a:solidFill></a:rPr><a:t>{{title}}</a:t></a:r></a:p></c:rich></c:tx><c:overlay val="0"/></c:title>
  <c:autoTitleDeleted val="0"/>
  <c:plotArea>
    <c:layout><c:manualLayout><c:layoutTarget val="inner"/><c:xMode val="edge"/><c:yMode val="edge"/>
      <c:x val="0.39"/><c:y val="0.15"/><c:w val="0.44"/><c:h val="0.82"/></c:manualLayout></c:layout>
    <c:barChart>
      <c:barDir val="bar"/><c:grouping val="clustered"/><c:varyColors val="0"/>
      <c:ser>
        <c:idx val="0"/><c:order val="0"/>
        <c:tx><c:strRef><c:f>Data!$B$1</c:f><c:strCache><c:ptCount val="1"/><c:pt idx="0"><c:v>{{unit}}</c:v></c:pt></c:strCache></c:strRef></c:tx>
        <c:invertIfNegative val="0"/>
        {{colors}}
        <c:dLbls>
          <c:numFmt formatCode="{{format}}" sourceLinked="0"/>
          <c:txPr><a:bodyPr/><a:lstStyle/><a:p><a:pPr><a:defRPr sz="1800" b="1"><a:solidFill><a:schemeClr val="tx1"/></a:solidFill></a:defRPr></a:pPr><a:endParaRPr lang="en-US"/></a:p></c:txPr>
          <c:dLblPos val="outEnd"/><c:showLegendKey val="0"/><c:showVal val="1"/><c:showCatName val="0"/>
          <c:showSerName val="0"/><c:showPercent val="0"/><c:showBubbleSize val="0"/>
        </c:dLbls>
        <c:cat><c:strRef><c:f>Data!$A$2:$A${{lastRow}}</c:f><c:strCache><c:ptCount val="{{count}}"/>{{names}}</c:strCache></c:strRef></c:cat>
        <c:val><c:numRef><c:f>Data!$B$2:$B${{lastRow}}</c:f><c:numCache><c:formatCode>General</c:formatCode><c:ptCount val="{{count}}"/>{{amounts}}</c:numCache></c:numRef></c:val>
      </c:ser>
      <c:gapWidth val="55"/><c:axId val="1"/><c:axId val="2"/>
    </c:barChart>
    <c:catAx>
      <c:axId val="1"/><c:scaling><c:orientation val="maxMin"/></c:scaling><c:delete val="0"/><c:axPos val="l"/>
      <c:majorTickMark val="none"/><c:minorTickMark val="none"/><c:tickLblPos val="nextTo"/>
      <c:spPr><a:ln><a:noFill/></a:ln></c:spPr>
      <c:txPr><a:bodyPr/><a:lstStyle/><a:p><a:pPr><a:defRPr sz="1500" b="0"><a:solidFill><a:schemeClr val="tx1"/></a:solidFill></a:defRPr></a:pPr><a:endParaRPr lang="en-US"/></a:p></c:txPr>
      <c:crossAx val="2"/>
    </c:catAx>
    <c:valAx><c:axId val="2"/><c:scaling><c:min val="0"/></c:scaling><c:delete val="1"/><c:axPos val="t"/><c:crossAx val="1"/><c:crossBetween val="between"/></c:valAx>
    <c:spPr><a:noFill/></c:spPr>
  </c:plotArea>
  <c:plotVisOnly val="1"/>
</c:chart>
<c:spPr><a:solidFill><a:schemeClr val="bg2"/></a:solidFill><a:ln><a:noFill/></a:ln></c:spPr>
<c:externalData r:id="{{workbook}}"><c:autoUpdate val="0"/></c:externalData>
</c:chartSpace>
