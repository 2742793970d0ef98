<p:sld {{namespaces}}>
<p:cSld><p:spTree>{{group}}{{shapes}}</p:spTree></p:cSld>
<p:clrMapOvr><a:masterClrMapping/></p:clrMapOvr>
</p:sld>
